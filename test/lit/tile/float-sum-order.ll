; Tiles keep the order of a sum along one loop, but not of a sum over two.

; RUN: %weft_opt -passes=weft-tile -weft-force -disable-output %s \
; RUN:   -pass-remarks-output=- | FileCheck %s --implicit-check-not=Name:

; for (i) for (j) v[i] += a[j][i];
; CHECK:      Name: applied
; CHECK-NEXT: Function: sum_per_column
; CHECK:      Steps: {{.*}}tiled loops
define void @sum_per_column(ptr noalias %v, ptr noalias %a) {
entry:
  br label %for.i

for.i:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after.j ]
  br label %for.j

for.j:
  %j = phi i64 [ 0, %for.i ], [ %j.next, %for.j ]
  %v.i = getelementptr inbounds double, ptr %v, i64 %i
  %old = load double, ptr %v.i
  %a.j.i = getelementptr inbounds [128 x double], ptr %a, i64 %j, i64 %i
  %x = load double, ptr %a.j.i
  %sum = fadd double %old, %x
  store double %sum, ptr %v.i
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, 100
  br i1 %j.more, label %for.j, label %after.j

after.j:
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 100
  br i1 %i.more, label %for.i, label %after.i

after.i:
  ret void
}

; for (i) for (j) v[0] += a[j][i];
; CHECK:      Name: float-sum-order
; CHECK-NEXT: Function: one_sum
define void @one_sum(ptr noalias %v, ptr noalias %a) {
entry:
  br label %for.i

for.i:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after.j ]
  br label %for.j

for.j:
  %j = phi i64 [ 0, %for.i ], [ %j.next, %for.j ]
  %v.0 = getelementptr inbounds double, ptr %v, i64 0
  %old = load double, ptr %v.0
  %a.j.i = getelementptr inbounds [128 x double], ptr %a, i64 %j, i64 %i
  %x = load double, ptr %a.j.i
  %sum = fadd double %old, %x
  store double %sum, ptr %v.0
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, 100
  br i1 %j.more, label %for.j, label %after.j

after.j:
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 100
  br i1 %i.more, label %for.i, label %after.i

after.i:
  ret void
}

; The same under -fassociative-math.
; CHECK:      Name: applied
; CHECK-NEXT: Function: one_reassociable_sum
; CHECK:      Steps: {{.*}}tiled loops
define void @one_reassociable_sum(ptr noalias %v, ptr noalias %a) {
entry:
  br label %for.i

for.i:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after.j ]
  br label %for.j

for.j:
  %j = phi i64 [ 0, %for.i ], [ %j.next, %for.j ]
  %v.0 = getelementptr inbounds double, ptr %v, i64 0
  %old = load double, ptr %v.0
  %a.j.i = getelementptr inbounds [128 x double], ptr %a, i64 %j, i64 %i
  %x = load double, ptr %a.j.i
  %sum = fadd reassoc double %old, %x
  store double %sum, ptr %v.0
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, 100
  br i1 %j.more, label %for.j, label %after.j

after.j:
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 100
  br i1 %i.more, label %for.i, label %after.i

after.i:
  ret void
}
