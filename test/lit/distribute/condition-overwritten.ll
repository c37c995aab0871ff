; A later loop may test a condition again only if the earlier loop leaves its
; operands alone. Otherwise it takes the answer from a buffer.

; RUN: %weft_opt -passes=weft-distribute -weft-force -S %s | FileCheck %s

; for (i) if (c[i] > 0) { a[i] = 0; b[i] = 1; }
; CHECK-LABEL: define void @intact(
; CHECK-NOT:   alloca
; CHECK:       weft.exit:
define void @intact(ptr noalias %a, ptr noalias %b, ptr noalias %c) {
entry:
  br label %for.i

for.i:
  %i = phi i64 [ 0, %entry ], [ %i.next, %join ]
  %c.i = getelementptr inbounds double, ptr %c, i64 %i
  %x = load double, ptr %c.i
  %positive = fcmp ogt double %x, 0.0
  br i1 %positive, label %then, label %join

then:
  %a.i = getelementptr inbounds double, ptr %a, i64 %i
  store double 0.0, ptr %a.i
  %b.i = getelementptr inbounds double, ptr %b, i64 %i
  store double 1.0, ptr %b.i
  br label %join

join:
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 1000
  br i1 %i.more, label %for.i, label %after.i

after.i:
  ret void
}

; for (i) if (a[i] > 0) { a[i] = 0; b[i] = 1; }
; CHECK-LABEL: define void @overwritten(
; CHECK:       %weft.buffer = alloca
define void @overwritten(ptr noalias %a, ptr noalias %b) {
entry:
  br label %for.i

for.i:
  %i = phi i64 [ 0, %entry ], [ %i.next, %join ]
  %a.i = getelementptr inbounds double, ptr %a, i64 %i
  %x = load double, ptr %a.i
  %positive = fcmp ogt double %x, 0.0
  br i1 %positive, label %then, label %join

then:
  store double 0.0, ptr %a.i
  %b.i = getelementptr inbounds double, ptr %b, i64 %i
  store double 1.0, ptr %b.i
  br label %join

join:
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 1000
  br i1 %i.more, label %for.i, label %after.i

after.i:
  ret void
}
