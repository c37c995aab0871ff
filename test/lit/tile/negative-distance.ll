; Loops are tiled only if no dependence runs backwards in any of them.

; RUN: %weft_opt -passes='weft-tile<size=4>' -weft-force -disable-output %s \
; RUN:   -pass-remarks-output=- | FileCheck %s --implicit-check-not=Name:

; for (i) for (j) a[i][j] = a[i - 1][j - 1] + b[j][i];
; CHECK:      Name: applied
; CHECK-NEXT: Function: diagonal
; CHECK:      Steps: {{.*}}tiled loops (i, j) by 4 x 4
define void @diagonal(ptr noalias %a, ptr noalias %b) {
entry:
  br label %for.i

for.i:
  %i = phi i64 [ 1, %entry ], [ %i.next, %after.j ]
  br label %for.j

for.j:
  %j = phi i64 [ 1, %for.i ], [ %j.next, %for.j ]
  %up = add nsw i64 %i, -1
  %left = add nsw i64 %j, -1
  %a.up.left = getelementptr inbounds [128 x double], ptr %a, i64 %up, i64 %left
  %x = load double, ptr %a.up.left
  %b.j.i = getelementptr inbounds [128 x double], ptr %b, i64 %j, i64 %i
  %y = load double, ptr %b.j.i
  %z = fadd double %x, %y
  %a.i.j = getelementptr inbounds [128 x double], ptr %a, i64 %i, i64 %j
  store double %z, ptr %a.i.j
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

; for (i) for (j) a[i][j] = a[i - 1][j + 1] + b[j][i];
; CHECK:      Name: dependence
; CHECK-NEXT: Function: antidiagonal
define void @antidiagonal(ptr noalias %a, ptr noalias %b) {
entry:
  br label %for.i

for.i:
  %i = phi i64 [ 1, %entry ], [ %i.next, %after.j ]
  br label %for.j

for.j:
  %j = phi i64 [ 1, %for.i ], [ %j.next, %for.j ]
  %up = add nsw i64 %i, -1
  %right = add nsw i64 %j, 1
  %a.up.right = getelementptr inbounds [128 x double], ptr %a, i64 %up, i64 %right
  %x = load double, ptr %a.up.right
  %b.j.i = getelementptr inbounds [128 x double], ptr %b, i64 %j, i64 %i
  %y = load double, ptr %b.j.i
  %z = fadd double %x, %y
  %a.i.j = getelementptr inbounds [128 x double], ptr %a, i64 %i, i64 %j
  store double %z, ptr %a.i.j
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
