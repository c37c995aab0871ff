; for (i = 0; i != n; i++) j += k; return j;
;
; RUN: %weft_opt -passes='weft-ivsr,verify<domtree>,verify<loops>' \
; RUN:   -verify-analysis-invalidation -pass-remarks-output=%t.yaml -S %s \
; RUN:   | FileCheck %s
; RUN: FileCheck --check-prefix=REMARK %s < %t.yaml

target triple = "x86_64-unknown-linux-gnu"

; The variable leaves the loop altogether.
; CHECK-LABEL: @counted(
; CHECK: [[FINAL:%.*]] = mul i64
; CHECK-NOT: %j
; CHECK: ret i64 [[FINAL]]
; REMARK: Name: final-value
; REMARK-NEXT: Function: counted
define i64 @counted(ptr %a, i64 %n, i64 %k) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %j = phi i64 [ 0, %entry ], [ %j.next, %loop ]
  %j.next = add i64 %j, %k
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret i64 %j.next
}

; The bound is read in the loop.
; CHECK-LABEL: @uncounted(
; CHECK: ret i64 %j.next
; REMARK: Name: unknown-trip-count
; REMARK-NEXT: Function: uncounted
define i64 @uncounted(ptr %a, i64 %n, i64 %k) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %j = phi i64 [ 0, %entry ], [ %j.next, %loop ]
  store volatile i64 %j, ptr %a
  %j.next = add i64 %j, %k
  %bound = load i64, ptr %a
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %bound
  br i1 %done, label %exit, label %loop
exit:
  ret i64 %j.next
}
