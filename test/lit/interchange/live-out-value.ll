; A value that is used after the nest comes from whichever version ran.

; RUN: %weft_opt -passes=weft-interchange -weft-force -S %s | FileCheck %s

; for (j) for (i) total ^= a[i][j];
; return total;
; CHECK-LABEL: weft.original:
; CHECK:       weft.exit:
; CHECK-NEXT:  [[RESULT:%.*]] = phi i32 [ {{%.*}}, %weft.{{.*}} ], [ %sum, %after.i ]
; CHECK:       ret i32 [[RESULT]]
define i32 @parity(ptr noalias %a, i64 %m) {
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
  %sum = xor i32 %total, %x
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
