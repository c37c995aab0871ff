; A subscript that runs into the next row makes elements meet whose subscripts
; differ.

; RUN: %weft_opt -passes=weft-interchange -weft-force -disable-output %s \
; RUN:   -pass-remarks-output=- | FileCheck %s --implicit-check-not=Name:

; for (j = 0; j < 128; j++) for (i) a[i][j] *= a[i][j];   with rows of 128
; CHECK:      Name: applied
; CHECK-NEXT: Function: fills_row
; CHECK:      Steps: {{.*}}reordered loops
define void @fills_row(ptr noalias %a) {
entry:
  br label %for.j

for.j:
  %j = phi i64 [ 0, %entry ], [ %j.next, %after.i ]
  br label %for.i

for.i:
  %i = phi i64 [ 0, %for.j ], [ %i.next, %for.i ]
  %a.i.j = getelementptr inbounds [128 x double], ptr %a, i64 %i, i64 %j
  %x = load double, ptr %a.i.j
  %y = fmul double %x, %x
  store double %y, ptr %a.i.j
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 100
  br i1 %i.more, label %for.i, label %after.i

after.i:
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, 128
  br i1 %j.more, label %for.j, label %after.j

after.j:
  ret void
}

; for (j = 0; j < 129; j++) for (i) a[i][j] *= a[i][j];
; CHECK:      Name: {{dependence|subscript-leaves-row}}
; CHECK-NEXT: Function: one_past_row
define void @one_past_row(ptr noalias %a) {
entry:
  br label %for.j

for.j:
  %j = phi i64 [ 0, %entry ], [ %j.next, %after.i ]
  br label %for.i

for.i:
  %i = phi i64 [ 0, %for.j ], [ %i.next, %for.i ]
  %a.i.j = getelementptr inbounds [128 x double], ptr %a, i64 %i, i64 %j
  %x = load double, ptr %a.i.j
  %y = fmul double %x, %x
  store double %y, ptr %a.i.j
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 100
  br i1 %i.more, label %for.i, label %after.i

after.i:
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, 129
  br i1 %j.more, label %for.j, label %after.j

after.j:
  ret void
}
