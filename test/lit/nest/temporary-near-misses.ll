; Each round fills the even elements of an array and reads them. Each run changes one thing, after
; which the array is no temporary.

; DEFINE: %{model} = %weft_opt -passes='print<weft-nest>' -weft-force -disable-output 2>&1 | FileCheck %s
; DEFINE: %{on_stack} = sed 's/;ENTRY/%mem = alloca [256 x i64]/; /@malloc(i64 2048)/d; /@free(ptr %mem)/d' %s
; RUN: cat %s | %{model} --check-prefix=TEMPORARY
; RUN: %{on_stack} | sed 's/;ALWAYS/call void @llvm.lifetime.start.p0(i64 2048, ptr %mem)/' | %{model} --check-prefix=TEMPORARY

; A round that skips the marker sees what the one before has left.
; RUN: %{on_stack} | sed 's/;SOMETIMES/call void @llvm.lifetime.start.p0(i64 2048, ptr %mem)/' | %{model}

; The contents come from another block, or go on to one.
; RUN: sed 's/@malloc(i64 2048)/@realloc(ptr %old, i64 2048)/' %s | %{model}
; RUN: sed 's/call void @free(ptr %mem)/%copy = call ptr @move_out(ptr %mem)/' %s | %{model}

; The model has no access for this read of an odd element, which no store can reach.
; RUN: sed 's/;READ/%at = getelementptr [2 x i64], ptr %mem, i64 %y, i64 1 %odd = load i64, ptr %at/; s/store i64 %y/store i64 %odd/' %s \
; RUN:   | %{model}

target triple = "x86_64-unknown-linux-gnu"

; TEMPORARY: array {{.*}} temporary
; CHECK:     nest in f
; CHECK-NOT: temporary
define void @f(ptr noalias %a, ptr %old) {
entry:
  ;ENTRY
  br label %round
round:
  %mem = call ptr @malloc(i64 2048)
  ;ALWAYS
  %anew = call i1 @ask()
  br i1 %anew, label %sometimes, label %start
sometimes:
  ;SOMETIMES
  br label %start
start:
  br label %fill
fill:
  %i = phi i64 [ 0, %start ], [ %i.next, %fill ]
  %to = getelementptr [2 x i64], ptr %mem, i64 %i
  store i64 %i, ptr %to
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 100
  br i1 %i.more, label %fill, label %use
use:
  %j = phi i64 [ 0, %fill ], [ %j.next, %use ]
  %from = getelementptr [2 x i64], ptr %mem, i64 %j
  %even = load i64, ptr %from
  %a.j = getelementptr i64, ptr %a, i64 %j
  %x = load i64, ptr %a.j
  %y = add i64 %x, %even
  ;READ
  store i64 %y, ptr %a.j
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, 100
  br i1 %j.more, label %use, label %done
done:
  call void @free(ptr %mem)
  %again = call i1 @ask()
  br i1 %again, label %round, label %exit
exit:
  ret void
}

declare noalias ptr @malloc(i64) nounwind allockind("alloc,uninitialized") allocsize(0)
declare noalias ptr @realloc(ptr allocptr, i64) nounwind allockind("realloc") allocsize(1)
declare void @free(ptr allocptr) allockind("free")
declare ptr @move_out(ptr allocptr) allockind("free")
declare i1 @ask()
declare void @llvm.lifetime.start.p0(i64, ptr)
