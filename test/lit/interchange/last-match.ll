; The greatest element is the same in any order, but the last one that passes a
; test is not.

; RUN: %weft_opt -passes=weft-interchange -weft-force -disable-output %s \
; RUN:   -pass-remarks-output=- | FileCheck %s --implicit-check-not=Name:

; for (j) for (i) best = max(best, a[i][j]);
; CHECK:      Name: applied
; CHECK-NEXT: Function: greatest
; CHECK:      Steps: {{.*}}reordered loops
define i32 @greatest(ptr noalias %a) {
entry:
  br label %for.j

for.j:
  %j = phi i64 [ 0, %entry ], [ %j.next, %after.i ]
  %outer = phi i32 [ 0, %entry ], [ %new, %after.i ]
  br label %for.i

for.i:
  %i = phi i64 [ 0, %for.j ], [ %i.next, %for.i ]
  %best = phi i32 [ %outer, %for.j ], [ %new, %for.i ]
  %a.i.j = getelementptr inbounds [128 x i32], ptr %a, i64 %i, i64 %j
  %x = load i32, ptr %a.i.j
  %new = call i32 @llvm.smax.i32(i32 %best, i32 %x)
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 100
  br i1 %i.more, label %for.i, label %after.i

after.i:
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, 100
  br i1 %j.more, label %for.j, label %after.j

after.j:
  ret i32 %new
}

; for (j) for (i) if (a[i][j] > 0) last = a[i][j];
; CHECK:      Name: scalar-carried
; CHECK-NEXT: Function: last_positive
define i32 @last_positive(ptr noalias %a) {
entry:
  br label %for.j

for.j:
  %j = phi i64 [ 0, %entry ], [ %j.next, %after.i ]
  %outer = phi i32 [ 0, %entry ], [ %new, %after.i ]
  br label %for.i

for.i:
  %i = phi i64 [ 0, %for.j ], [ %i.next, %for.i ]
  %last = phi i32 [ %outer, %for.j ], [ %new, %for.i ]
  %a.i.j = getelementptr inbounds [128 x i32], ptr %a, i64 %i, i64 %j
  %x = load i32, ptr %a.i.j
  %matches = icmp sgt i32 %x, 0
  %new = select i1 %matches, i32 %x, i32 %last
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 100
  br i1 %i.more, label %for.i, label %after.i

after.i:
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, 100
  br i1 %j.more, label %for.j, label %after.j

after.j:
  ret i32 %new
}
