; Each round allocates a temporary for two loops. If it frees that of the round before, the
; latest allocation cannot stand in for what is freed.

; DEFINE: %{fuse} = %weft_opt -passes=weft-fuse -weft-force -S | FileCheck %s
; RUN: cat %s | %{fuse} --check-prefix=MOVES
; RUN: sed 's/\[ %mem, %chosen \]/[ %earlier, %chosen ]/' %s | %{fuse} --check-prefix=STAYS

target triple = "x86_64-unknown-linux-gnu"

; MOVES:      weft.original:
; MOVES-NEXT: @malloc(
; STAYS:      @malloc(
; STAYS:      weft.original:
define void @f(i64 %n, ptr noalias %a, ptr noalias %b) "target-cpu"="x86-64-v3" {
entry:
  %bytes = shl i64 %n, 3
  br label %round
round:
  %earlier = phi ptr [ null, %entry ], [ %mem, %done ]
  %mem = call ptr @malloc(i64 %bytes)
  br label %fill
fill:
  %i = phi i64 [ 0, %round ], [ %i.next, %fill ]
  %a.i = getelementptr inbounds i64, ptr %a, i64 %i
  %x = load i64, ptr %a.i
  %to = getelementptr inbounds i64, ptr %mem, i64 %i
  store i64 %x, ptr %to
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, %n
  br i1 %i.more, label %fill, label %use
use:
  %j = phi i64 [ 0, %fill ], [ %j.next, %use ]
  %from = getelementptr inbounds i64, ptr %mem, i64 %j
  %y = load i64, ptr %from
  %b.j = getelementptr inbounds i64, ptr %b, i64 %j
  store i64 %y, ptr %b.j
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, %n
  br i1 %j.more, label %use, label %after
after:
  %frees = call i1 @ask()
  br i1 %frees, label %chosen, label %done
chosen:
  br label %done
done:
  %freed = phi ptr [ null, %after ], [ %mem, %chosen ]
  call void @free(ptr %freed)
  %again = call i1 @ask()
  br i1 %again, label %round, label %exit
exit:
  ret void
}

declare noalias ptr @malloc(i64) nounwind allockind("alloc,uninitialized") allocsize(0)
declare void @free(ptr allocptr) allockind("free")
declare i1 @ask()
