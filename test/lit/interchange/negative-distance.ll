; Loops swap only if no dependence then runs backwards.

; RUN: %weft_opt -passes=weft-interchange -weft-force -disable-output %s \
; RUN:   -pass-remarks-output=- | FileCheck %s --implicit-check-not=Name:

; for (j) for (i) a[i][j] = a[i - 1][j - 1];
; CHECK:      Name: applied
; CHECK-NEXT: Function: diagonal
; CHECK:      Steps: {{.*}}reordered loops (j, i) to (i, j)
define void @diagonal(ptr noalias %a) {
entry:
  br label %for.j

for.j:
  %j = phi i64 [ 1, %entry ], [ %j.next, %after.i ]
  br label %for.i

for.i:
  %i = phi i64 [ 1, %for.j ], [ %i.next, %for.i ]
  %up = add nsw i64 %i, -1
  %left = add nsw i64 %j, -1
  %a.up.left = getelementptr inbounds [128 x double], ptr %a, i64 %up, i64 %left
  %x = load double, ptr %a.up.left
  %a.i.j = getelementptr inbounds [128 x double], ptr %a, i64 %i, i64 %j
  store double %x, ptr %a.i.j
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

; for (j) for (i) a[i][j] = a[i + 1][j - 1];
; CHECK:      Name: dependence
; CHECK-NEXT: Function: reads_new_value
define void @reads_new_value(ptr noalias %a) {
entry:
  br label %for.j

for.j:
  %j = phi i64 [ 1, %entry ], [ %j.next, %after.i ]
  br label %for.i

for.i:
  %i = phi i64 [ 1, %for.j ], [ %i.next, %for.i ]
  %down = add nsw i64 %i, 1
  %left = add nsw i64 %j, -1
  %a.down.left = getelementptr inbounds [128 x double], ptr %a, i64 %down, i64 %left
  %x = load double, ptr %a.down.left
  %a.i.j = getelementptr inbounds [128 x double], ptr %a, i64 %i, i64 %j
  store double %x, ptr %a.i.j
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

; for (j) for (i) a[i][j] = a[i - 1][j + 1];
; CHECK:      Name: dependence
; CHECK-NEXT: Function: reads_old_value
define void @reads_old_value(ptr noalias %a) {
entry:
  br label %for.j

for.j:
  %j = phi i64 [ 1, %entry ], [ %j.next, %after.i ]
  br label %for.i

for.i:
  %i = phi i64 [ 1, %for.j ], [ %i.next, %for.i ]
  %up = add nsw i64 %i, -1
  %right = add nsw i64 %j, 1
  %a.up.right = getelementptr inbounds [128 x double], ptr %a, i64 %up, i64 %right
  %x = load double, ptr %a.up.right
  %a.i.j = getelementptr inbounds [128 x double], ptr %a, i64 %i, i64 %j
  store double %x, ptr %a.i.j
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
