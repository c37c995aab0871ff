; A loop that is in no subscript of an array carries a dependence on it at
; every distance.

; RUN: %weft_opt -passes=weft-interchange -weft-force -disable-output %s \
; RUN:   -pass-remarks-output=- | FileCheck %s --implicit-check-not=Name:

; for (j) for (i) v[i] = v[i] / a[i][j];
; CHECK:      Name: applied
; CHECK-NEXT: Function: same_element
; CHECK:      Steps: {{.*}}reordered loops
define void @same_element(ptr noalias %v, ptr noalias %a) {
entry:
  br label %for.j

for.j:
  %j = phi i64 [ 0, %entry ], [ %j.next, %after.i ]
  br label %for.i

for.i:
  %i = phi i64 [ 0, %for.j ], [ %i.next, %for.i ]
  %v.i = getelementptr inbounds double, ptr %v, i64 %i
  %old = load double, ptr %v.i
  %a.i.j = getelementptr inbounds [128 x double], ptr %a, i64 %i, i64 %j
  %x = load double, ptr %a.i.j
  %new = fdiv double %old, %x
  store double %new, ptr %v.i
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 100
  br i1 %i.more, label %for.i, label %after.i

after.i:
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, 100
  br i1 %j.more, label %for.j, label %after.j

after.j:
  ret void
}

; for (j) for (i) v[i] = v[i + 1] / a[i][j];
; CHECK:      Name: dependence
; CHECK-NEXT: Function: next_element
define void @next_element(ptr noalias %v, ptr noalias %a) {
entry:
  br label %for.j

for.j:
  %j = phi i64 [ 0, %entry ], [ %j.next, %after.i ]
  br label %for.i

for.i:
  %i = phi i64 [ 0, %for.j ], [ %i.next, %for.i ]
  %down = add nsw i64 %i, 1
  %v.down = getelementptr inbounds double, ptr %v, i64 %down
  %old = load double, ptr %v.down
  %a.i.j = getelementptr inbounds [128 x double], ptr %a, i64 %i, i64 %j
  %x = load double, ptr %a.i.j
  %new = fdiv double %old, %x
  %v.i = getelementptr inbounds double, ptr %v, i64 %i
  store double %new, ptr %v.i
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 100
  br i1 %i.more, label %for.i, label %after.i

after.i:
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, 100
  br i1 %j.more, label %for.j, label %after.j

after.j:
  ret void
}
