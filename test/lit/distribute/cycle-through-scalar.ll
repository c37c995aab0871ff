; A value carried in a register closes a cycle as one in memory does.

; RUN: %weft_opt -passes=weft-distribute -weft-force -disable-output %s \
; RUN:   -pass-remarks-output=- | FileCheck %s --implicit-check-not=Name:

; for (i) { a[i] = b[i]; last += a[i - 1]; }  return last;
; CHECK:      Name: applied
; CHECK-NEXT: Function: one_way
; CHECK:      Steps: {{.*}}distributed the loop
define double @one_way(ptr noalias %a, ptr noalias %b) {
entry:
  br label %for.i

for.i:
  %i = phi i64 [ 1, %entry ], [ %i.next, %for.i ]
  %last = phi double [ 0.0, %entry ], [ %new, %for.i ]
  %b.i = getelementptr inbounds double, ptr %b, i64 %i
  %x = load double, ptr %b.i
  %a.i = getelementptr inbounds double, ptr %a, i64 %i
  store double %x, ptr %a.i
  %back = add nsw i64 %i, -1
  %a.back = getelementptr inbounds double, ptr %a, i64 %back
  %y = load double, ptr %a.back
  %new = fadd double %last, %y
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 1000
  br i1 %i.more, label %for.i, label %after.i

after.i:
  ret double %new
}

; for (i) { a[i] = last; last += a[i - 1]; }  return last;
; CHECK:      Name: {{dependence|scalar-carried}}
; CHECK-NEXT: Function: both_ways
define double @both_ways(ptr noalias %a) {
entry:
  br label %for.i

for.i:
  %i = phi i64 [ 1, %entry ], [ %i.next, %for.i ]
  %last = phi double [ 0.0, %entry ], [ %new, %for.i ]
  %a.i = getelementptr inbounds double, ptr %a, i64 %i
  store double %last, ptr %a.i
  %back = add nsw i64 %i, -1
  %a.back = getelementptr inbounds double, ptr %a, i64 %back
  %y = load double, ptr %a.back
  %new = fadd double %last, %y
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 1000
  br i1 %i.more, label %for.i, label %after.i

after.i:
  ret double %new
}
