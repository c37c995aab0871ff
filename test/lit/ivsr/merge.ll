; for (i = 0, j = 0; i != n; i++, j++) use(i, j);
;
; RUN: %weft_opt -passes='weft-ivsr,verify<domtree>,verify<loops>' \
; RUN:   -verify-analysis-invalidation -pass-remarks-output=%t.yaml -S %s \
; RUN:   | FileCheck %s
; RUN: FileCheck --check-prefix=REMARK %s < %t.yaml

target triple = "x86_64-unknown-linux-gnu"

; Only the flags that both had remain.
; CHECK-LABEL: @twins(
; CHECK-NOT: %j
; CHECK: %i.next = add nuw i64 %i, 1
; REMARK: Name: merged
; REMARK-NEXT: Function: twins
define void @twins(ptr %a, i64 %n, i64 %k) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %j = phi i64 [ 0, %entry ], [ %j.next, %loop ]
  store volatile i64 %j, ptr %a
  %j.next = add nuw i64 %j, 1
  store volatile i64 %i, ptr %a
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; j is the low half of i.
; CHECK-LABEL: @narrow(
; CHECK-NOT: %j
; CHECK: trunc i64 %i to i32
; REMARK: Name: merged
; REMARK-NEXT: Function: narrow
define void @narrow(ptr %a, i64 %n, i64 %k) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %j = phi i32 [ 0, %entry ], [ %j.next, %loop ]
  store volatile i32 %j, ptr %a
  %j.next = add i32 %j, 1
  store volatile i64 %i, ptr %a
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; These start apart.
; CHECK-LABEL: @offset(
; CHECK: %j = phi
define void @offset(ptr %a, i64 %n, i64 %k) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %j = phi i64 [ 1, %entry ], [ %j.next, %loop ]
  store volatile i64 %j, ptr %a
  %j.next = add i64 %j, 1
  store volatile i64 %i, ptr %a
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
