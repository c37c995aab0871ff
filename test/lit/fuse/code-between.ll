; Code between two loops moves out of the way, unless it needs the first and
; feeds the second.

; RUN: %weft_opt -passes=weft-fuse -weft-force -disable-output %s \
; RUN:   -pass-remarks-output=- | FileCheck %s --implicit-check-not=Name:

; for (i) a[i] = 1;  c[0] = c[1];  for (k) b[k] = a[k];
; CHECK:      Name: applied
; CHECK-NEXT: Function: independent
; CHECK:      Steps: {{.*}}fused 2 loops
define void @independent(ptr noalias %a, ptr noalias %b, ptr noalias %c) {
entry:
  br label %for.i

for.i:
  %i = phi i64 [ 0, %entry ], [ %i.next, %for.i ]
  %a.i = getelementptr inbounds double, ptr %a, i64 %i
  store double 1.0, ptr %a.i
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 1000
  br i1 %i.more, label %for.i, label %after.i

after.i:
  %c.1 = getelementptr inbounds double, ptr %c, i64 1
  %t = load double, ptr %c.1
  %c.0 = getelementptr inbounds double, ptr %c, i64 0
  store double %t, ptr %c.0
  br label %for.k

for.k:
  %k = phi i64 [ 0, %after.i ], [ %k.next, %for.k ]
  %a.k = getelementptr inbounds double, ptr %a, i64 %k
  %x = load double, ptr %a.k
  %b.k = getelementptr inbounds double, ptr %b, i64 %k
  store double %x, ptr %b.k
  %k.next = add nsw i64 %k, 1
  %k.more = icmp slt i64 %k.next, 1000
  br i1 %k.more, label %for.k, label %after.k

after.k:
  ret void
}

; for (i) a[i] = 1;  a[0] = a[999];  for (k) b[k] = a[k];
; CHECK:      Name: dependence
; CHECK-NEXT: Function: links_them
; CHECK:      Name: dependence
; CHECK-NEXT: Function: links_them
define void @links_them(ptr noalias %a, ptr noalias %b) {
entry:
  br label %for.i

for.i:
  %i = phi i64 [ 0, %entry ], [ %i.next, %for.i ]
  %a.i = getelementptr inbounds double, ptr %a, i64 %i
  store double 1.0, ptr %a.i
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 1000
  br i1 %i.more, label %for.i, label %after.i

after.i:
  %a.999 = getelementptr inbounds double, ptr %a, i64 999
  %t = load double, ptr %a.999
  %a.0 = getelementptr inbounds double, ptr %a, i64 0
  store double %t, ptr %a.0
  br label %for.k

for.k:
  %k = phi i64 [ 0, %after.i ], [ %k.next, %for.k ]
  %a.k = getelementptr inbounds double, ptr %a, i64 %k
  %x = load double, ptr %a.k
  %b.k = getelementptr inbounds double, ptr %b, i64 %k
  store double %x, ptr %b.k
  %k.next = add nsw i64 %k, 1
  %k.more = icmp slt i64 %k.next, 1000
  br i1 %k.more, label %for.k, label %after.k

after.k:
  ret void
}
