; Statements part only if the dependences between them all point one way.

; RUN: %weft_opt -passes=weft-distribute -weft-force -disable-output %s \
; RUN:   -pass-remarks-output=- | FileCheck %s --implicit-check-not=Name:

; for (i) { a[i] = c[i]; b[i] = a[i - 1]; }
; CHECK:      Name: applied
; CHECK-NEXT: Function: one_way
; CHECK:      Steps: {{.*}}distributed the loop over ''i'' into 2 loops
define void @one_way(ptr noalias %a, ptr noalias %b, ptr noalias %c) {
entry:
  br label %for.i

for.i:
  %i = phi i64 [ 1, %entry ], [ %i.next, %for.i ]
  %back = add nsw i64 %i, -1
  %c.i = getelementptr inbounds double, ptr %c, i64 %i
  %x = load double, ptr %c.i
  %a.i = getelementptr inbounds double, ptr %a, i64 %i
  store double %x, ptr %a.i
  %a.back = getelementptr inbounds double, ptr %a, i64 %back
  %y = load double, ptr %a.back
  %b.i = getelementptr inbounds double, ptr %b, i64 %i
  store double %y, ptr %b.i
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 1000
  br i1 %i.more, label %for.i, label %after.i

after.i:
  ret void
}

; for (i) { a[i] = b[i - 1]; b[i] = a[i - 1]; }
; CHECK:      Name: dependence
; CHECK-NEXT: Function: both_ways
define void @both_ways(ptr noalias %a, ptr noalias %b) {
entry:
  br label %for.i

for.i:
  %i = phi i64 [ 1, %entry ], [ %i.next, %for.i ]
  %back = add nsw i64 %i, -1
  %b.back = getelementptr inbounds double, ptr %b, i64 %back
  %x = load double, ptr %b.back
  %a.i = getelementptr inbounds double, ptr %a, i64 %i
  store double %x, ptr %a.i
  %a.back = getelementptr inbounds double, ptr %a, i64 %back
  %y = load double, ptr %a.back
  %b.i = getelementptr inbounds double, ptr %b, i64 %i
  store double %y, ptr %b.i
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 1000
  br i1 %i.more, label %for.i, label %after.i

after.i:
  ret void
}
