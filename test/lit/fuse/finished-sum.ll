; A loop that uses a sum cannot start before the sum is complete.

; RUN: %weft_opt -passes=weft-fuse -weft-force -disable-output %s \
; RUN:   -pass-remarks-output=- | FileCheck %s --implicit-check-not=Name:

; for (i) total += a[i];  for (k) b[k] = a[k] / 3;  return total;
; CHECK:      Name: applied
; CHECK-NEXT: Function: sum_unused
; CHECK:      Steps: {{.*}}fused 2 loops
define double @sum_unused(ptr noalias %a, ptr noalias %b) {
entry:
  br label %for.i

for.i:
  %i = phi i64 [ 0, %entry ], [ %i.next, %for.i ]
  %total = phi double [ 0.0, %entry ], [ %sum, %for.i ]
  %a.i = getelementptr inbounds double, ptr %a, i64 %i
  %x = load double, ptr %a.i
  %sum = fadd double %total, %x
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 1000
  br i1 %i.more, label %for.i, label %after.i

after.i:
  br label %for.k

for.k:
  %k = phi i64 [ 0, %after.i ], [ %k.next, %for.k ]
  %a.k = getelementptr inbounds double, ptr %a, i64 %k
  %y = load double, ptr %a.k
  %z = fdiv double %y, 3.0
  %b.k = getelementptr inbounds double, ptr %b, i64 %k
  store double %z, ptr %b.k
  %k.next = add nsw i64 %k, 1
  %k.more = icmp slt i64 %k.next, 1000
  br i1 %k.more, label %for.k, label %after.k

after.k:
  ret double %sum
}

; for (i) total += a[i];  for (k) b[k] = a[k] / total;
; CHECK:      Name: scalar-carried
; CHECK-NEXT: Function: normalize
; CHECK:      Name: scalar-carried
; CHECK-NEXT: Function: normalize
define void @normalize(ptr noalias %a, ptr noalias %b) {
entry:
  br label %for.i

for.i:
  %i = phi i64 [ 0, %entry ], [ %i.next, %for.i ]
  %total = phi double [ 0.0, %entry ], [ %sum, %for.i ]
  %a.i = getelementptr inbounds double, ptr %a, i64 %i
  %x = load double, ptr %a.i
  %sum = fadd double %total, %x
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 1000
  br i1 %i.more, label %for.i, label %after.i

after.i:
  br label %for.k

for.k:
  %k = phi i64 [ 0, %after.i ], [ %k.next, %for.k ]
  %a.k = getelementptr inbounds double, ptr %a, i64 %k
  %y = load double, ptr %a.k
  %z = fdiv double %y, %sum
  %b.k = getelementptr inbounds double, ptr %b, i64 %k
  store double %z, ptr %b.k
  %k.next = add nsw i64 %k, 1
  %k.more = icmp slt i64 %k.next, 1000
  br i1 %k.more, label %for.k, label %after.k

after.k:
  ret void
}
