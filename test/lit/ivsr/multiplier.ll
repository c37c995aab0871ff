; for (i = 0; i != n; i++) a[i] /= d;
;
; RUN: %weft_opt -passes='weft-ivsr,verify<domtree>,verify<loops>' \
; RUN:   -verify-analysis-invalidation -pass-remarks-output=%t.yaml -S %s \
; RUN:   | FileCheck %s
; RUN: FileCheck --check-prefix=REMARK %s < %t.yaml

target triple = "x86_64-unknown-linux-gnu"

; The divisor is frozen and kept from zero, so that nothing traps.
; CHECK-LABEL: @unsigned(
; CHECK: %d.fr = freeze i32 %d
; CHECK: @llvm.umax.i32(i32 %d.fr, i32 1)
; CHECK: loop:
; CHECK-NOT: udiv
; CHECK: store i32 %quotient
; REMARK: Name: multiplier
; REMARK-NEXT: Function: unsigned
define void @unsigned(ptr %a, i64 %n, i32 %d) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %at
  %q = udiv i32 %x, %d
  store i32 %q, ptr %at
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; A quotient and a remainder share one product.
; CHECK-LABEL: @pair(
; CHECK: loop:
; CHECK: mul i64
; CHECK-NOT: mul i64
; CHECK: %q = xor i32 %quotient, %remainder
; REMARK: Name: multiplier
; REMARK-NEXT: Function: pair
define void @pair(ptr %a, i64 %n, i32 %d) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %at
  %s = sdiv i32 %x, %d
  %r = srem i32 %x, %d
  %q = xor i32 %s, %r
  store i32 %q, ptr %at
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; A division of 128 bits would be a library call.
; CHECK-LABEL: @wide(
; CHECK-NOT: udiv i128
; CHECK: loop:
; CHECK-NOT: udiv
; CHECK: store i64 %quotient
; REMARK: Name: multiplier
; REMARK-NEXT: Function: wide
define void @wide(ptr %a, i64 %n, i64 %d) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %at = getelementptr inbounds i64, ptr %a, i64 %i
  %x = load i64, ptr %at
  %q = udiv i64 %x, %d
  store i64 %q, ptr %at
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; With wide vectors the product is made of halves, which vectorize.
; CHECK-LABEL: @wide_vector(
; CHECK-NOT: i128
; CHECK: store i64 %quotient
; REMARK: Name: multiplier
; REMARK-NEXT: Function: wide_vector
define void @wide_vector(ptr %a, i64 %n, i64 %d) "target-features"="+avx2" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %at = getelementptr inbounds i64, ptr %a, i64 %i
  %x = load i64, ptr %at
  %q = udiv i64 %x, %d
  store i64 %q, ptr %at
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; No register holds this type.
; CHECK-LABEL: @too_wide(
; CHECK: %q = udiv i128 %x, %d
; REMARK: Name: division-not-native
; REMARK-NEXT: Function: too_wide
define void @too_wide(ptr %a, i64 %n, i128 %d) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %at = getelementptr inbounds i128, ptr %a, i64 %i
  %x = load i128, ptr %at
  %q = udiv i128 %x, %d
  store i128 %q, ptr %at
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; The divisor is converted inside the loop.
; CHECK-LABEL: @extended(
; CHECK: %d = zext
; CHECK: loop:
; CHECK: store i32 %quotient
; REMARK: Name: multiplier
; REMARK-NEXT: Function: extended
define void @extended(ptr %a, i64 %n, i16 %h) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %at
  %d = zext i16 %h to i32
  %q = udiv i32 %x, %d
  store i32 %q, ptr %at
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; a[i] /= *p;
; CHECK-LABEL: @reloaded(
; CHECK-NOT: ctlz
; CHECK: %q = udiv i32 %x, %d
; REMARK: Name: divisor-reloaded
; REMARK-NEXT: Function: reloaded
define void @reloaded(ptr %a, i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %at
  %d = load i32, ptr %p
  %q = udiv i32 %x, %d
  store i32 %q, ptr %at
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; a[i] /= a[i] | 1;
; CHECK-LABEL: @varies(
; CHECK-NOT: ctlz
; CHECK: %q = udiv i32 %x, %d
; REMARK: Name: divisor-varies
; REMARK-NEXT: Function: varies
define void @varies(ptr %a, i64 %n, i32 %unused) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %at
  %d = or i32 %x, 1
  %q = udiv i32 %x, %d
  store i32 %q, ptr %at
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; Four iterations do not repay the preparation.
; CHECK-LABEL: @short(
; CHECK-NOT: ctlz
; CHECK: %q = udiv i32 %x, %d
; REMARK: Name: too-few-iterations
; REMARK-NEXT: Function: short
define void @short(ptr %a, i64 %n, i32 %d) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %at
  %q = udiv i32 %x, %d
  store i32 %q, ptr %at
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, 4
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; No code grows.
; CHECK-LABEL: @optsize(
; CHECK-NOT: ctlz
; CHECK: %q = udiv i32 %x, %d
; REMARK: Name: optimizing-for-size
; REMARK-NEXT: Function: optsize
define void @optsize(ptr %a, i64 %n, i32 %d) optsize {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %at
  %q = udiv i32 %x, %d
  store i32 %q, ptr %at
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; No code grows.
; CHECK-LABEL: @minsize(
; CHECK-NOT: ctlz
; CHECK: %q = udiv i32 %x, %d
; REMARK: Name: optimizing-for-size
; REMARK-NEXT: Function: minsize
define void @minsize(ptr %a, i64 %n, i32 %d) minsize {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %at
  %q = udiv i32 %x, %d
  store i32 %q, ptr %at
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; No code grows.
; CHECK-LABEL: @cold(
; CHECK-NOT: ctlz
; CHECK: %q = udiv i32 %x, %d
; REMARK: Name: optimizing-for-size
; REMARK-NEXT: Function: cold
define void @cold(ptr %a, i64 %n, i32 %d) cold {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %at
  %q = udiv i32 %x, %d
  store i32 %q, ptr %at
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
