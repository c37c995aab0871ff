; Tiles must not change which store to an element is the last.

; RUN: %weft_opt -passes=weft-tile -weft-force -disable-output %s \
; RUN:   -pass-remarks-output=- | FileCheck %s --implicit-check-not=Name:

; for (i) for (j) v[j] = a[j][i];
; CHECK:      Name: applied
; CHECK-NEXT: Function: columns
; CHECK:      Steps: {{.*}}tiled loops
define void @columns(ptr noalias %v, ptr noalias %a) {
entry:
  br label %for.i

for.i:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after.j ]
  br label %for.j

for.j:
  %j = phi i64 [ 0, %for.i ], [ %j.next, %for.j ]
  %a.j.i = getelementptr inbounds [128 x double], ptr %a, i64 %j, i64 %i
  %x = load double, ptr %a.j.i
  %v.j = getelementptr inbounds double, ptr %v, i64 %j
  store double %x, ptr %v.j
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

; for (i) for (j) v[i + j] = a[j][i];
; CHECK:      Name: dependence
; CHECK-NEXT: Function: antidiagonals
define void @antidiagonals(ptr noalias %v, ptr noalias %a) {
entry:
  br label %for.i

for.i:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after.j ]
  br label %for.j

for.j:
  %j = phi i64 [ 0, %for.i ], [ %j.next, %for.j ]
  %a.j.i = getelementptr inbounds [128 x double], ptr %a, i64 %j, i64 %i
  %x = load double, ptr %a.j.i
  %k = add nsw i64 %i, %j
  %v.k = getelementptr inbounds double, ptr %v, i64 %k
  store double %x, ptr %v.k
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
