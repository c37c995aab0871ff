; In another order a partial sum may overflow, so the sum loses its flags. Its
; terms and the original loops keep theirs.

; RUN: %weft_opt -passes=weft-interchange -weft-force -S %s | FileCheck %s

; for (j) for (i) total += a[i][j] * 3;
; CHECK-LABEL: weft.fast:
; CHECK:       [[TERM:%.*]] = mul nsw i32 {{%.*}}, 3
; CHECK:       = add i32 {{%.*}}, [[TERM]]
; CHECK-LABEL: weft.original:
; CHECK:       %sum = add nuw nsw i32 %total, %term
define i32 @sum(ptr noalias %a, i64 %m) {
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
  %term = mul nsw i32 %x, 3
  %sum = add nuw nsw i32 %total, %term
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 100
  br i1 %i.more, label %for.i, label %after.i

after.i:
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, %m
  br i1 %j.more, label %for.j, label %after.j

after.j:
  ret i32 %sum
}
