; The second loop must not overwrite what the first has yet to read.

; RUN: %weft_opt -passes=weft-fuse -weft-force -disable-output %s \
; RUN:   -pass-remarks-output=- | FileCheck %s --implicit-check-not=Name:

; for (i) b[i] = a[i + 1];  for (k) a[k] = 0;
; CHECK:      Name: applied
; CHECK-NEXT: Function: already_read
; CHECK:      Steps: {{.*}}fused 2 loops
define void @already_read(ptr noalias %a, ptr noalias %b) {
entry:
  br label %for.i

for.i:
  %i = phi i64 [ 1, %entry ], [ %i.next, %for.i ]
  %ahead = add nsw i64 %i, 1
  %a.ahead = getelementptr inbounds double, ptr %a, i64 %ahead
  %x = load double, ptr %a.ahead
  %b.i = getelementptr inbounds double, ptr %b, i64 %i
  store double %x, ptr %b.i
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 1000
  br i1 %i.more, label %for.i, label %after.i

after.i:
  br label %for.k

for.k:
  %k = phi i64 [ 1, %after.i ], [ %k.next, %for.k ]
  %a.k = getelementptr inbounds double, ptr %a, i64 %k
  store double 0.0, ptr %a.k
  %k.next = add nsw i64 %k, 1
  %k.more = icmp slt i64 %k.next, 1000
  br i1 %k.more, label %for.k, label %after.k

after.k:
  ret void
}

; for (i) b[i] = a[i - 100];  for (k) a[k] = 0;
; CHECK:      Name: dependence
; CHECK-NEXT: Function: still_needed
; CHECK:      Name: dependence
; CHECK-NEXT: Function: still_needed
define void @still_needed(ptr noalias %a, ptr noalias %b) {
entry:
  br label %for.i

for.i:
  %i = phi i64 [ 1, %entry ], [ %i.next, %for.i ]
  %back = add nsw i64 %i, -100
  %a.back = getelementptr inbounds double, ptr %a, i64 %back
  %x = load double, ptr %a.back
  %b.i = getelementptr inbounds double, ptr %b, i64 %i
  store double %x, ptr %b.i
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 1000
  br i1 %i.more, label %for.i, label %after.i

after.i:
  br label %for.k

for.k:
  %k = phi i64 [ 1, %after.i ], [ %k.next, %for.k ]
  %a.k = getelementptr inbounds double, ptr %a, i64 %k
  store double 0.0, ptr %a.k
  %k.next = add nsw i64 %k, 1
  %k.more = icmp slt i64 %k.next, 1000
  br i1 %k.more, label %for.k, label %after.k

after.k:
  ret void
}
