; The printer shows the model and the plan, and changes nothing.

; RUN: %weft_opt -passes='print<weft-nest>' -weft-force -weft-disable=tile \
; RUN:   -S %s -o %t.after 2>&1 | FileCheck %s
; RUN: opt -S %s | diff - %t.after

; for (j = 0; j < 90; j++) for (i = 1; i < 100; i++) b[i][j] = a[i][j];
; CHECK:      nest in copy
; CHECK:      disjoint a0 a1
; CHECK:      for i0
; CHECK-NEXT:   for i1
; CHECK-NEXT:     do a1[i1][i0] = a0[i1][i0] where 0 <= i0 <= 89 and 0 < i1 <= 99
; CHECK:      plan i1 { i0 { S0 } }
define void @copy(ptr noalias %a, ptr noalias %b) {
entry:
  br label %for.j

for.j:
  %j = phi i64 [ 0, %entry ], [ %j.next, %after.i ]
  br label %for.i

for.i:
  %i = phi i64 [ 1, %for.j ], [ %i.next, %for.i ]
  %a.i.j = getelementptr inbounds [128 x double], ptr %a, i64 %i, i64 %j
  %x = load double, ptr %a.i.j
  %b.i.j = getelementptr inbounds [128 x double], ptr %b, i64 %i, i64 %j
  store double %x, ptr %b.i.j
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 100
  br i1 %i.more, label %for.i, label %after.i

after.i:
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, 90
  br i1 %j.more, label %for.j, label %after.j

after.j:
  ret void
}
