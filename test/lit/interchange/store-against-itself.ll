; Of the stores that one statement makes to an element, the last must stay
; last.

; RUN: %weft_opt -passes=weft-interchange -weft-force -disable-output %s \
; RUN:   -pass-remarks-output=- | FileCheck %s --implicit-check-not=Name:

; for (j) for (i) v[i - j + 100] = a[i][j];
; CHECK:      Name: applied
; CHECK-NEXT: Function: diagonals
; CHECK:      Steps: {{.*}}reordered loops
define void @diagonals(ptr noalias %v, ptr noalias %a) {
entry:
  br label %for.j

for.j:
  %j = phi i64 [ 0, %entry ], [ %j.next, %after.i ]
  br label %for.i

for.i:
  %i = phi i64 [ 0, %for.j ], [ %i.next, %for.i ]
  %a.i.j = getelementptr inbounds [128 x double], ptr %a, i64 %i, i64 %j
  %x = load double, ptr %a.i.j
  %diff = sub nsw i64 %i, %j
  %k = add nsw i64 %diff, 100
  %v.k = getelementptr inbounds double, ptr %v, i64 %k
  store double %x, ptr %v.k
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

; for (j) for (i) v[i + j] = a[i][j];
; CHECK:      Name: dependence
; CHECK-NEXT: Function: antidiagonals
define void @antidiagonals(ptr noalias %v, ptr noalias %a) {
entry:
  br label %for.j

for.j:
  %j = phi i64 [ 0, %entry ], [ %j.next, %after.i ]
  br label %for.i

for.i:
  %i = phi i64 [ 0, %for.j ], [ %i.next, %for.i ]
  %a.i.j = getelementptr inbounds [128 x double], ptr %a, i64 %i, i64 %j
  %x = load double, ptr %a.i.j
  %k = add nsw i64 %i, %j
  %v.k = getelementptr inbounds double, ptr %v, i64 %k
  store double %x, ptr %v.k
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
