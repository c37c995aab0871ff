; Loops fuse only if the second needs nothing from a later iteration of the
; first, further on than a shift makes up for.

; RUN: %weft_opt -passes=weft-fuse -weft-force -disable-output %s \
; RUN:   -pass-remarks-output=- | FileCheck %s --implicit-check-not=Name:

; for (i) a[i] = 1;  for (k) b[k] = a[k - 1];
; CHECK:      Name: applied
; CHECK-NEXT: Function: reads_behind
; CHECK:      Steps: {{.*}}fused 2 loops
define void @reads_behind(ptr noalias %a, ptr noalias %b) {
entry:
  br label %for.i

for.i:
  %i = phi i64 [ 1, %entry ], [ %i.next, %for.i ]
  %a.i = getelementptr inbounds double, ptr %a, i64 %i
  store double 1.0, ptr %a.i
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 1000
  br i1 %i.more, label %for.i, label %after.i

after.i:
  br label %for.k

for.k:
  %k = phi i64 [ 1, %after.i ], [ %k.next, %for.k ]
  %back = add nsw i64 %k, -1
  %a.back = getelementptr inbounds double, ptr %a, i64 %back
  %x = load double, ptr %a.back
  %b.k = getelementptr inbounds double, ptr %b, i64 %k
  store double %x, ptr %b.k
  %k.next = add nsw i64 %k, 1
  %k.more = icmp slt i64 %k.next, 1000
  br i1 %k.more, label %for.k, label %after.k

after.k:
  ret void
}

; for (i) a[i] = 1;  for (k) b[k] = a[k + 100];
; CHECK:      Name: dependence
; CHECK-NEXT: Function: reads_ahead
; CHECK:      Name: dependence
; CHECK-NEXT: Function: reads_ahead
define void @reads_ahead(ptr noalias %a, ptr noalias %b) {
entry:
  br label %for.i

for.i:
  %i = phi i64 [ 1, %entry ], [ %i.next, %for.i ]
  %a.i = getelementptr inbounds double, ptr %a, i64 %i
  store double 1.0, ptr %a.i
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 1000
  br i1 %i.more, label %for.i, label %after.i

after.i:
  br label %for.k

for.k:
  %k = phi i64 [ 1, %after.i ], [ %k.next, %for.k ]
  %ahead = add nsw i64 %k, 100
  %a.ahead = getelementptr inbounds double, ptr %a, i64 %ahead
  %x = load double, ptr %a.ahead
  %b.k = getelementptr inbounds double, ptr %b, i64 %k
  store double %x, ptr %b.k
  %k.next = add nsw i64 %k, 1
  %k.more = icmp slt i64 %k.next, 1000
  br i1 %k.more, label %for.k, label %after.k

after.k:
  ret void
}
