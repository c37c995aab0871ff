; A floating-point sum changes its order only under 'reassoc'.

; RUN: %weft_opt -passes=weft-interchange -weft-force -disable-output %s \
; RUN:   -pass-remarks-output=- | FileCheck %s --implicit-check-not=Name:

; for (j) for (i) total += a[i][j];
; CHECK:      Name: applied
; CHECK-NEXT: Function: reassociable
; CHECK:      Steps: {{.*}}reordered loops
define double @reassociable(ptr noalias %a) {
entry:
  br label %for.j

for.j:
  %j = phi i64 [ 0, %entry ], [ %j.next, %after.i ]
  %outer = phi double [ 0.0, %entry ], [ %sum, %after.i ]
  br label %for.i

for.i:
  %i = phi i64 [ 0, %for.j ], [ %i.next, %for.i ]
  %total = phi double [ %outer, %for.j ], [ %sum, %for.i ]
  %a.i.j = getelementptr inbounds [128 x double], ptr %a, i64 %i, i64 %j
  %x = load double, ptr %a.i.j
  %sum = fadd reassoc double %total, %x
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 100
  br i1 %i.more, label %for.i, label %after.i

after.i:
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, 100
  br i1 %j.more, label %for.j, label %after.j

after.j:
  ret double %sum
}

; The same with every fast-math flag but that one.
; CHECK:      Name: float-sum-order
; CHECK-NEXT: Function: ordered
define double @ordered(ptr noalias %a) {
entry:
  br label %for.j

for.j:
  %j = phi i64 [ 0, %entry ], [ %j.next, %after.i ]
  %outer = phi double [ 0.0, %entry ], [ %sum, %after.i ]
  br label %for.i

for.i:
  %i = phi i64 [ 0, %for.j ], [ %i.next, %for.i ]
  %total = phi double [ %outer, %for.j ], [ %sum, %for.i ]
  %a.i.j = getelementptr inbounds [128 x double], ptr %a, i64 %i, i64 %j
  %x = load double, ptr %a.i.j
  %sum = fadd nnan ninf nsz arcp contract afn double %total, %x
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 100
  br i1 %i.more, label %for.i, label %after.i

after.i:
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, 100
  br i1 %j.more, label %for.j, label %after.j

after.j:
  ret double %sum
}
