; RUN: %weft_opt -passes='weft-cse,verify<domtree>,verify<memoryssa>' -verify-analysis-invalidation -S %s | FileCheck %s
; RUN: %weft_opt -passes=weft-cse -disable-output -pass-remarks-output=- %s | FileCheck %s --check-prefix=REMARK

; h = g = 7; do { h = h * 31 + item; g = item + g * 31; } while (item);

; CHECK-LABEL: @equal(
; CHECK: %h.step = mul i32 %h, 31
; CHECK: @use(i32 %h.next, i32 %h.next)
; REMARK: Name: recurrence-merged
; REMARK-NEXT: Function: equal
; REMARK-NOT: recurrence-merged
define void @equal(ptr %p) {
entry:
  br label %loop
loop:
  %h = phi i32 [ 7, %entry ], [ %h.next, %loop ]
  %g = phi i32 [ 7, %entry ], [ %g.next, %loop ]
  %item = load volatile i32, ptr %p
  %h.step = mul nsw i32 %h, 31
  %h.next = add i32 %h.step, %item
  %g.step = mul i32 %g, 31
  %g.next = add i32 %item, %g.step
  %done = icmp eq i32 %item, 0
  br i1 %done, label %exit, label %loop
exit:
  call void (...) @use(i32 %h.next, i32 %g.next)
  ret void
}

; CHECK-LABEL: @other_start(
; CHECK: @use(i32 %h.next, i32 %g.next)
define void @other_start(ptr %p) {
entry:
  br label %loop
loop:
  %h = phi i32 [ 7, %entry ], [ %h.next, %loop ]
  %g = phi i32 [ 8, %entry ], [ %g.next, %loop ]
  %item = load volatile i32, ptr %p
  %h.step = mul nsw i32 %h, 31
  %h.next = add i32 %h.step, %item
  %g.step = mul i32 %g, 31
  %g.next = add i32 %item, %g.step
  %done = icmp eq i32 %item, 0
  br i1 %done, label %exit, label %loop
exit:
  call void (...) @use(i32 %h.next, i32 %g.next)
  ret void
}

; CHECK-LABEL: @other_step(
; CHECK: @use(i32 %h.next, i32 %g.next)
define void @other_step(ptr %p) {
entry:
  br label %loop
loop:
  %h = phi i32 [ 7, %entry ], [ %h.next, %loop ]
  %g = phi i32 [ 7, %entry ], [ %g.next, %loop ]
  %item = load volatile i32, ptr %p
  %h.step = mul nsw i32 %h, 31
  %h.next = add i32 %h.step, %item
  %g.step = mul i32 %g, 33
  %g.next = add i32 %item, %g.step
  %done = icmp eq i32 %item, 0
  br i1 %done, label %exit, label %loop
exit:
  call void (...) @use(i32 %h.next, i32 %g.next)
  ret void
}

; Each freeze may choose its own value.
; CHECK-LABEL: @frozen(
; CHECK: @use(i32 %h.next, i32 %g.next)
define void @frozen(ptr %p) {
entry:
  br label %loop
loop:
  %h = phi i32 [ 7, %entry ], [ %h.next, %loop ]
  %g = phi i32 [ 7, %entry ], [ %g.next, %loop ]
  %item = load volatile i32, ptr %p
  %h.step = freeze i32 %h
  %h.next = add i32 %h.step, %item
  %g.step = freeze i32 %g
  %g.next = add i32 %item, %g.step
  %done = icmp eq i32 %item, 0
  br i1 %done, label %exit, label %loop
exit:
  call void (...) @use(i32 %h.next, i32 %g.next)
  ret void
}

declare void @use(...)
