; An integer sum may change its order only if nothing sees it on the way.

; RUN: %weft_opt -passes=weft-interchange -weft-force -disable-output %s \
; RUN:   -pass-remarks-output=- | FileCheck %s --implicit-check-not=Name:

; for (j) for (i) { total += a[i][j]; b[i][j] = a[i][j]; }
; CHECK:      Name: applied
; CHECK-NEXT: Function: stores_term
; CHECK:      Steps: {{.*}}reordered loops
define i32 @stores_term(ptr noalias %a, ptr noalias %b) {
entry:
  br label %for.j

for.j:
  %j = phi i64 [ 0, %entry ], [ %j.next, %after.i ]
  %outer = phi i32 [ 0, %entry ], [ %sum, %after.i ]
  br label %for.i

for.i:
  %i = phi i64 [ 0, %for.j ], [ %i.next, %for.i ]
  %total = phi i32 [ %outer, %for.j ], [ %sum, %for.i ]
  %a.i.j = getelementptr inbounds [128 x i32], ptr %a, i64 %i, i64 %j
  %x = load i32, ptr %a.i.j
  %sum = add i32 %total, %x
  %b.i.j = getelementptr inbounds [128 x i32], ptr %b, i64 %i, i64 %j
  store i32 %x, ptr %b.i.j
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 100
  br i1 %i.more, label %for.i, label %after.i

after.i:
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, 100
  br i1 %j.more, label %for.j, label %after.j

after.j:
  ret i32 %sum
}

; for (j) for (i) { total += a[i][j]; b[i][j] = total; }
; CHECK:      Name: scalar-carried
; CHECK-NEXT: Function: stores_sum
define i32 @stores_sum(ptr noalias %a, ptr noalias %b) {
entry:
  br label %for.j

for.j:
  %j = phi i64 [ 0, %entry ], [ %j.next, %after.i ]
  %outer = phi i32 [ 0, %entry ], [ %sum, %after.i ]
  br label %for.i

for.i:
  %i = phi i64 [ 0, %for.j ], [ %i.next, %for.i ]
  %total = phi i32 [ %outer, %for.j ], [ %sum, %for.i ]
  %a.i.j = getelementptr inbounds [128 x i32], ptr %a, i64 %i, i64 %j
  %x = load i32, ptr %a.i.j
  %sum = add i32 %total, %x
  %b.i.j = getelementptr inbounds [128 x i32], ptr %b, i64 %i, i64 %j
  store i32 %sum, ptr %b.i.j
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 100
  br i1 %i.more, label %for.i, label %after.i

after.i:
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, 100
  br i1 %j.more, label %for.j, label %after.j

after.j:
  ret i32 %sum
}
