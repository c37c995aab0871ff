; The phi behind the inner loop is j + 1 only if its constant comes where j is known to be 0.
; DEFINE: %{nest} = %weft_opt -passes=weft-interchange -weft-force -S | FileCheck %s

; RUN: cat %s | %{nest} --check-prefix=MOVED
; MOVED: weft.fast

; This test also fails for a negative j, which then jumps to 1.
; RUN: sed 's/icmp ne i64 %j, 0/icmp sgt i64 %j, 0/' %s | %{nest}
; CHECK: define void @f
; CHECK-NOT: weft.fast

define void @f(ptr %a, i64 %first) {
entry:
  br label %for.j
for.j:
  %j = phi i64 [ %first, %entry ], [ %j.next, %latch ]
  %enter = icmp ne i64 %j, 0
  br i1 %enter, label %for.i, label %latch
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
