; t = malloc(8 * n); for (i ...) t[i] = a[i]; for (i ...) b[i] = t[i]; free(t);
; The fast version does without t. Each run changes the code around the loops, which
; decides whether the allocation may move to the original loops.

; DEFINE: %{fuse} = %weft_opt -passes=weft-fuse -weft-force -S | FileCheck %s
; DEFINE: %{stays} = %{fuse} --check-prefix=STAYS

; What is computed in front now starts from a stand-in address, and the fast version frees null.
; RUN: sed 's/@free(ptr %mem)/@free(ptr nonnull dereferenceable(8) %mem)/' %s | %{fuse}

; A store of zero moves too, unless it follows the loops or the size is a product.
; RUN: sed 's/^; before$/store i64 0, ptr %mem/' %s | %{fuse} --check-prefixes=CHECK,CLEARED
; RUN: sed 's/^; after$/store i64 0, ptr %mem/' %s | %{stays}
; RUN: sed 's/^; before$/store i64 0, ptr %mem/; s/@malloc(i64 %bytes)/@calloc(i64 %n, i64 8)/' %s | %{stays}
; RUN: sed 's/^; before$/store i64 0, ptr %mem/; s/@malloc(i64 %bytes)/@unsized()/' %s | %{stays}

; An allocation that may throw passes no store.
; RUN: sed 's/@malloc(i64 %bytes)/@make(i64 %bytes)/' %s | %{fuse}
; RUN: sed 's/@malloc(i64 %bytes)/@make(i64 %bytes)/; s/^; before$/store i64 1, ptr %b/' %s | %{stays}

; Only a first argument is replaced by the new address.
; RUN: sed 's/call void @free(/call void @release(i64 %n, /' %s | %{stays}

; The stand-in is not null either, but a null in the loops would be compared with another address.
; RUN: sed 's/ptr @malloc(i64 %bytes)/nonnull &/; s/^; before$/%is = icmp eq ptr %end, null/' %s | %{fuse}
; RUN: sed 's/ptr @malloc(i64 %bytes)/nonnull &/; s/^; inside$/%is = icmp eq ptr %end, null/' %s | %{stays}

; An integer cannot be rebased.
; RUN: sed 's/^; inside$/%length = sub i64 %last, %first/' %s | %{stays}

; An address from the loops is real, so it may not meet one in front of them on the way out.
; RUN: sed 's/^; aborts$/%is = icmp eq ptr %mem, %end/' %s | %{fuse}
; RUN: sed 's/^; aborts$/%is = icmp eq ptr %from, %end/' %s | %{stays}

target triple = "x86_64-unknown-linux-gnu"

; CHECK:        %end = getelementptr i64, ptr inttoptr
; CHECK:        weft.original:
; CHECK-NEXT:   [[T:%.*]] = call {{.*}}ptr @ma{{lloc|ke}}(
; CLEARED-NEXT: [[NONE:%.*]] = icmp eq ptr [[T]], null
; CLEARED-NEXT: [[SIZE:%.*]] = select i1 [[NONE]], i64 0, i64 %bytes
; CLEARED-NEXT: call void @llvm.memset{{.*}}(ptr [[T]], i8 0, i64 [[SIZE]],
; CHECK:        call void @free(ptr %weft.temporary

; STAYS:      %mem = call
; STAYS:      weft.original:
; STAYS-NOT:  @llvm.memset
; STAYS:      call void @{{free|release}}({{.*}}ptr %mem)
define void @f(i64 %n, i64 %room, ptr noalias %a, ptr noalias %b) "target-cpu"="x86-64-v3" {
entry:
  %bytes = shl i64 %n, 3
  %mem = call ptr @malloc(i64 %bytes)
  %end = getelementptr inbounds i64, ptr %mem, i64 %n
  %first = ptrtoint ptr %mem to i64
  %last = ptrtoint ptr %end to i64
; before
  br label %fill
fill:
  %i = phi i64 [ 0, %entry ], [ %i.next, %fill ]
  %a.i = getelementptr inbounds i64, ptr %a, i64 %i
  %x = load i64, ptr %a.i
  %to = getelementptr inbounds i64, ptr %mem, i64 %i
  store i64 %x, ptr %to
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, %n
  br i1 %i.more, label %fill, label %use
use:
  %j = phi i64 [ 0, %fill ], [ %j.next, %copy ]
  %from = getelementptr inbounds i64, ptr %mem, i64 %j
  %fits = icmp slt i64 %j, %room
  br i1 %fits, label %copy, label %fail
copy:
  %y = load i64, ptr %from
; inside
  %b.j = getelementptr inbounds i64, ptr %b, i64 %j
  store i64 %y, ptr %b.j
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, %n
  br i1 %j.more, label %use, label %done
done:
; after
  call void @free(ptr %mem)
  ret void
fail:
; aborts
  call void @abort()
  unreachable
}

declare noalias ptr @malloc(i64) nounwind allockind("alloc,uninitialized") allocsize(0)
declare noalias ptr @calloc(i64, i64) nounwind allockind("alloc,zeroed") allocsize(0, 1)
declare noalias ptr @unsized() nounwind allockind("alloc,uninitialized")
declare noalias ptr @make(i64) allockind("alloc,uninitialized") allocsize(0)
declare void @free(ptr allocptr) allockind("free")
declare void @release(i64, ptr allocptr) allockind("free")
declare void @abort() noreturn
