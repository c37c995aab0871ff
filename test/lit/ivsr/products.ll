; for (i = 0; i != n; i++) use(i * k + c);
;
; RUN: %weft_opt -passes='weft-ivsr,verify<domtree>,verify<loops>' \
; RUN:   -verify-analysis-invalidation -pass-remarks-output=%t.yaml -S %s \
; RUN:   | FileCheck %s
; RUN: FileCheck --check-prefix=REMARK %s < %t.yaml

target triple = "x86_64-unknown-linux-gnu"

; The new variable has no flags: it advances once too often.
; CHECK-LABEL: @affine(
; CHECK: %reduced = phi i64
; CHECK-NOT: mul
; CHECK: store volatile i64 %reduced
; CHECK: %reduced.next = add i64 %reduced, %k
; REMARK: Name: reduced
; REMARK-NEXT: Function: affine
define void @affine(ptr %a, i64 %n, i64 %k, i64 %c) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %p = mul nsw i64 %i, %k
  %q = add nsw i64 %p, %c
  store volatile i64 %q, ptr %a
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; a[i * k] and a[i * k + 1] share a pointer.
; CHECK-LABEL: @neighbours(
; CHECK: %reduced = phi ptr
; CHECK-NOT: phi
; CHECK: %reduced.near = getelementptr i8, ptr %reduced, i64 4
; REMARK: Name: reduced
; REMARK: Name: reduced
; REMARK-NEXT: Function: neighbours
define void @neighbours(ptr %a, i64 %n, i64 %k) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %p = mul i64 %i, %k
  %x = getelementptr i32, ptr %a, i64 %p
  %y = getelementptr i32, ptr %x, i64 1
  store i32 0, ptr %x
  store i32 1, ptr %y
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; A square takes two additions.
; CHECK-LABEL: @square(
; CHECK-NOT: mul
; CHECK-COUNT-2: %reduced{{.*}} = phi
; CHECK-NOT: mul
; REMARK: Name: reduced
; REMARK-NEXT: Function: square
define void @square(ptr %a, i64 %n, i64 %k) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %q = mul i64 %i, %i
  store volatile i64 %q, ptr %a
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; The factor is not invariant.
; CHECK-LABEL: @loaded(
; CHECK: %q = mul i64 %i, %k
define void @loaded(ptr %a, i64 %n, ptr %b) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %k = load i64, ptr %b
  %q = mul i64 %i, %k
  store volatile i64 %q, ptr %a
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; The narrow product may wrap, so its extension stays.
; CHECK-LABEL: @wraps(
; CHECK: %q = sext i32 %reduced to i64
; REMARK: Name: reduced
; REMARK-NEXT: Function: wraps
define void @wraps(ptr %a, i32 %n, i32 %k) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %p = mul i32 %i, %k
  %q = sext i32 %p to i64
  store volatile i64 %q, ptr %a
  %i.next = add nuw nsw i32 %i, 1
  %done = icmp eq i32 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
