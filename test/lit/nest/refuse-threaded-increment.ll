; The phi behind the inner loop is j + 1 only if each of its inputs is.

; DEFINE: %{nest} = %weft_opt -passes=weft-interchange -weft-force -S | FileCheck %s
; RUN: cat %s | %{nest} --check-prefix=MOVED
; RUN: sed 's/icmp eq i64 %j, 0/icmp sge i64 %j, 0/' %s | %{nest}
; RUN: sed 's/icmp eq i64 %j, 0/icmp ne i64 %j, 0/' %s | %{nest}
; RUN: sed 's/\[ 1, %for.j \]/[ 2, %for.j ]/' %s | %{nest}

; MOVED: weft.fast
; CHECK: define void @f
; CHECK-NOT: weft.fast
define void @f(ptr %a, i64 %first) {
entry:
  br label %for.j
for.j:
  %j = phi i64 [ %first, %entry ], [ %j.next, %latch ]
  %empty = icmp eq i64 %j, 0
  br i1 %empty, label %latch, label %for.i
for.i:
  %i = phi i64 [ 0, %for.j ], [ %i.next, %for.i ]
  %at = getelementptr inbounds [128 x double], ptr %a, i64 %i, i64 %j
  store double 1.0, ptr %at
  %i.next = add nuw nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 90
  br i1 %i.more, label %for.i, label %after.i
after.i:
  %j.plus = add nsw i64 %j, 1
  br label %latch
latch:
  %j.next = phi i64 [ 1, %for.j ], [ %j.plus, %after.i ]
  %j.more = icmp slt i64 %j.next, 100
  br i1 %j.more, label %for.j, label %exit
exit:
  ret void
}
