; Where the inner loop is empty for j == 0, jump threading makes the increment
; of j a phi of "j + 1" and "1". The nest is still lifted, and a pass that
; finds nothing to do leaves the phi as it was.

; RUN: %weft_opt -passes=weft-interchange -weft-force -disable-output %s \
; RUN:   -pass-remarks=weft 2>&1 | FileCheck %s
; RUN: %weft_opt -passes=weft-fuse -weft-force -S %s -o %t.after
; RUN: opt -S %s | diff - %t.after

; for (j = 0; j < 100; j++) for (i = 0; i < j; i++) a[i][j] = 1;
; CHECK: reordered loops (j, i) to (i, j)
define void @triangle(ptr %a) {
entry:
  br label %for.j

for.j:
  %j = phi i64 [ 0, %entry ], [ %j.next, %latch ]
  %empty = icmp eq i64 %j, 0
  br i1 %empty, label %latch, label %for.i

for.i:
  %i = phi i64 [ 0, %for.j ], [ %i.next, %for.i ]
  %a.i.j = getelementptr inbounds [128 x double], ptr %a, i64 %i, i64 %j
  store double 1.0, ptr %a.i.j
  %i.next = add nuw nsw i64 %i, 1
  %i.done = icmp eq i64 %i.next, %j
  br i1 %i.done, label %after.i, label %for.i

after.i:
  %j.plus = add nuw nsw i64 %j, 1
  br label %latch

latch:
  %j.next = phi i64 [ 1, %for.j ], [ %j.plus, %after.i ]
  %j.done = icmp eq i64 %j.next, 100
  br i1 %j.done, label %exit, label %for.j

exit:
  ret void
}
