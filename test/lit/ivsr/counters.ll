; for (i = first; !*stop; i++) use(i / w, i % w);
;
; RUN: %weft_opt -passes='weft-ivsr,verify<domtree>,verify<loops>' \
; RUN:   -verify-analysis-invalidation -pass-remarks-output=%t.yaml -S %s \
; RUN:   | FileCheck %s
; RUN: FileCheck --check-prefix=REMARK %s < %t.yaml

target triple = "x86_64-unknown-linux-gnu"

; From zero, without wrapping.
; CHECK-LABEL: @rising(
; CHECK-NOT: div i32
; CHECK: %quotient = phi i32 [ 0, %entry ]
; CHECK: %remainder = phi i32 [ 0, %entry ]
; CHECK-NOT: div i32
; CHECK: %carry = icmp uge i32 %remainder
; REMARK: Name: counters
; REMARK-NEXT: Function: rising
define void @rising(ptr %a, i32 %w) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %q = sdiv i32 %i, %w
  %r = srem i32 %i, %w
  store volatile i32 %q, ptr %a
  store volatile i32 %r, ptr %a
  %done = load volatile i1, ptr %a
  %i.next = add nsw i32 %i, 1
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; Below zero a remainder counts the other way.
; CHECK-LABEL: @negative(
; CHECK-NOT: %carry
; CHECK: %div.multiplier =
; CHECK-NOT: %carry
; REMARK: Name: multiplier
; REMARK-NEXT: Function: negative
define void @negative(ptr %a, i32 %w) {
entry:
  br label %loop
loop:
  %i = phi i32 [ -5, %entry ], [ %i.next, %loop ]
  %q = sdiv i32 %i, %w
  %r = srem i32 %i, %w
  store volatile i32 %q, ptr %a
  store volatile i32 %r, ptr %a
  %done = load volatile i1, ptr %a
  %i.next = add nsw i32 %i, 1
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; The index may wrap.
; CHECK-LABEL: @wrapping(
; CHECK-NOT: %carry
; CHECK: %div.multiplier =
; CHECK-NOT: %carry
; REMARK: Name: multiplier
; REMARK-NEXT: Function: wrapping
define void @wrapping(ptr %a, i32 %w) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %q = sdiv i32 %i, %w
  %r = srem i32 %i, %w
  store volatile i32 %q, ptr %a
  store volatile i32 %r, ptr %a
  %done = load volatile i1, ptr %a
  %i.next = add i32 %i, 1
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
