; for (i = 0; i != n; i++, j += step) use(j);
;
; RUN: %weft_opt -passes='weft-ivsr,verify<domtree>,verify<loops>' \
; RUN:   -verify-analysis-invalidation -pass-remarks-output=%t.yaml -S %s \
; RUN:   | FileCheck %s
; RUN: FileCheck --check-prefix=REMARK %s < %t.yaml

target triple = "x86_64-unknown-linux-gnu"

; With an odd step j takes every value once. It loses its flags.
; CHECK-LABEL: @odd(
; CHECK: freeze i64 %first
; CHECK: %limit =
; CHECK-NOT: %i = phi
; CHECK: %j.next = add i64 %j, 3
; CHECK: icmp eq i64 %j.next, %limit
; REMARK: Name: exit-test
; REMARK-NEXT: Function: odd
define void @odd(ptr %a, i64 %n, i64 %first) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %j = phi i64 [ %first, %entry ], [ %j.next, %loop ]
  store volatile i64 %j, ptr %a
  %j.next = add nsw i64 %j, 3
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; An even step will do if the count is small enough.
; CHECK-LABEL: @bounded(
; CHECK-NOT: %i = phi
; CHECK: icmp eq i64 %j.next, %limit
; REMARK: Name: exit-test
; REMARK-NEXT: Function: bounded
define void @bounded(ptr %a, i32 %n, i64 %first) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %j = phi i64 [ %first, %entry ], [ %j.next, %loop ]
  store volatile i64 %j, ptr %a
  %j.next = add i64 %j, 4
  %i.next = add nuw nsw i32 %i, 1
  %done = icmp eq i32 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; Here j could reach the limit early.
; CHECK-LABEL: @repeats(
; CHECK: icmp eq i64 %i.next, %n
define void @repeats(ptr %a, i64 %n, i64 %first) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %j = phi i64 [ %first, %entry ], [ %j.next, %loop ]
  store volatile i64 %j, ptr %a
  %j.next = add i64 %j, 4
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; The step could be zero.
; CHECK-LABEL: @unknown_step(
; CHECK: icmp eq i32 %i.next, %n
define void @unknown_step(ptr %a, i32 %n, i64 %k) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %j = phi i64 [ 0, %entry ], [ %j.next, %loop ]
  store volatile i64 %j, ptr %a
  %j.next = add i64 %j, %k
  %i.next = add nuw nsw i32 %i, 1
  %done = icmp eq i32 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
