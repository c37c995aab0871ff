; A load, a division or a store under a condition stays under it, even if the
; new inner loop does not change its address.

; RUN: %weft_opt -passes=weft-interchange -weft-force -S %s | FileCheck %s

; for (j) for (i) if (mask[i][j]) b[i][j] = 1000 / v[i];
; CHECK-LABEL: weft.fast:
; CHECK-NOT:   {{load i32|sdiv|store}}
; CHECK:       load i8
; CHECK-NOT:   {{load i32|sdiv|store}}
; CHECK:       br i1 {{%.*}}, label %[[THEN:.*]], label %[[JOIN:.*]]
; CHECK-EMPTY:
; CHECK-NEXT:  [[THEN]]:
; CHECK:       load i32
; CHECK:       sdiv
; CHECK:       store i32
; CHECK:       [[JOIN]]:
; CHECK-NOT:   {{load|store}}
; CHECK-LABEL: weft.exit:
define void @masked(ptr noalias %mask, ptr noalias %v, ptr noalias %b) {
entry:
  br label %for.j

for.j:
  %j = phi i64 [ 0, %entry ], [ %j.next, %after.i ]
  br label %for.i

for.i:
  %i = phi i64 [ 0, %for.j ], [ %i.next, %join ]
  %mask.i.j = getelementptr inbounds [128 x i8], ptr %mask, i64 %i, i64 %j
  %m = load i8, ptr %mask.i.j
  %set = icmp ne i8 %m, 0
  br i1 %set, label %then, label %join

then:
  %v.i = getelementptr inbounds i32, ptr %v, i64 %i
  %x = load i32, ptr %v.i
  %y = sdiv i32 1000, %x
  %b.i.j = getelementptr inbounds [128 x i32], ptr %b, i64 %i, i64 %j
  store i32 %y, ptr %b.i.j
  br label %join

join:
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
