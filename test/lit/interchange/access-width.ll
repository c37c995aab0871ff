; Accesses meet if any of their bytes do. The two nests differ only in the
; width of the load.

; RUN: %weft_opt -passes=weft-interchange -weft-force -disable-output %s \
; RUN:   -pass-remarks-output=- | FileCheck %s --implicit-check-not=Name:

; for (j) for (i) a[i][j] = *(int32_t *)&a[i - 1][j];
; CHECK:      Name: applied
; CHECK-NEXT: Function: one_element
; CHECK:      Steps: {{.*}}reordered loops
define void @one_element(ptr noalias %a) {
entry:
  br label %for.j

for.j:
  %j = phi i64 [ 0, %entry ], [ %j.next, %after.i ]
  br label %for.i

for.i:
  %i = phi i64 [ 1, %for.j ], [ %i.next, %for.i ]
  %up = add nsw i64 %i, -1
  %from = getelementptr inbounds [128 x i32], ptr %a, i64 %up, i64 %j
  %x = load i32, ptr %from, align 4
  %a.i.j = getelementptr inbounds [128 x i32], ptr %a, i64 %i, i64 %j
  store i32 %x, ptr %a.i.j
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

; for (j) for (i) a[i][j] = *(int64_t *)&a[i - 1][j] >> 16;
; CHECK:      Name: dependence
; CHECK-NEXT: Function: two_elements
define void @two_elements(ptr noalias %a) {
entry:
  br label %for.j

for.j:
  %j = phi i64 [ 0, %entry ], [ %j.next, %after.i ]
  br label %for.i

for.i:
  %i = phi i64 [ 1, %for.j ], [ %i.next, %for.i ]
  %up = add nsw i64 %i, -1
  %from = getelementptr inbounds [128 x i32], ptr %a, i64 %up, i64 %j
  %pair = load i64, ptr %from, align 4
  %middle = lshr i64 %pair, 16
  %x = trunc i64 %middle to i32
  %a.i.j = getelementptr inbounds [128 x i32], ptr %a, i64 %i, i64 %j
  store i32 %x, ptr %a.i.j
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
