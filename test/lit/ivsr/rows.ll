; for (i = first; i != n; i++) use(i / w, i % w);
;
; RUN: %weft_opt -passes='weft-ivsr,verify<domtree>,verify<loops>' \
; RUN:   -verify-analysis-invalidation -pass-remarks-output=%t.yaml -S %s \
; RUN:   | FileCheck %s
; RUN: FileCheck --check-prefix=REMARK %s < %t.yaml

target triple = "x86_64-unknown-linux-gnu"

; The guard wants long rows, and an index that is never negative.
; CHECK-LABEL: @split(
; CHECK-DAG: icmp sge i32 %w, 16
; CHECK-DAG: icmp ule i32 %first, 2147483647
; CHECK-DAG: sub i32 2147483647, %first
; CHECK: loop.else:
; CHECK-NOT: sdiv
; CHECK: loop.entry:
; CHECK: udiv i32 %first, %w
; CHECK: row:
; CHECK: loop:
; CHECK: store volatile i32 %row.index
; CHECK-NEXT: store volatile i32 %column
; CHECK: row.end:
; REMARK: Name: rows
; REMARK-NEXT: Function: split
define void @split(ptr %a, i32 %n, i32 noundef %first, i32 noundef %w) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %first, %entry ], [ %i.next, %loop ]
  %q = sdiv i32 %i, %w
  %r = srem i32 %i, %w
  store volatile i32 %q, ptr %a
  store volatile i32 %r, ptr %a
  %i.next = add nuw nsw i32 %i, 1
  %done = icmp eq i32 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; This loop cannot be copied.
; CHECK-LABEL: @convergent(
; CHECK-NOT: row:
; CHECK: store volatile i32 %quotient
; REMARK: Name: counters
; REMARK-NEXT: Function: convergent
define void @convergent(ptr %a, i32 %n, i32 %w) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  %q = sdiv i32 %i, %w
  %r = srem i32 %i, %w
  store volatile i32 %q, ptr %a
  store volatile i32 %r, ptr %a
  %odd = trunc i32 %i to i1
  br i1 %odd, label %then, label %latch
then:
  call void @work() convergent
  br label %latch
latch:
  %i.next = add nuw nsw i32 %i, 1
  %done = icmp eq i32 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; A pragma keeps the loop whole.
; CHECK-LABEL: @pragma(
; CHECK-NOT: row:
; CHECK: store volatile i32 %quotient
; REMARK: Name: counters
; REMARK-NEXT: Function: pragma
define void @pragma(ptr %a, i32 %n, i32 %w) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %q = sdiv i32 %i, %w
  %r = srem i32 %i, %w
  store volatile i32 %q, ptr %a
  store volatile i32 %r, ptr %a
  %i.next = add nuw nsw i32 %i, 1
  %done = icmp eq i32 %i.next, %n
  br i1 %done, label %exit, label %loop, !llvm.loop !0
exit:
  ret void
}

; A constant width pays if it spares a gather.
; CHECK-LABEL: @fixed(
; CHECK: row:
; CHECK: getelementptr i8, ptr %b, i64 %column
; REMARK: Name: rows
; REMARK-NEXT: Function: fixed
define void @fixed(ptr %a, i64 %n, ptr %b) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %r = urem i64 %i, 100
  %at = getelementptr i8, ptr %b, i64 %r
  store i8 0, ptr %at
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; These rows are too short for that.
; CHECK-LABEL: @fixed_narrow(
; CHECK-NOT: row:
; CHECK: %r = urem i64 %i, 3
define void @fixed_narrow(ptr %a, i64 %n, ptr %b) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %r = urem i64 %i, 3
  %at = getelementptr i8, ptr %b, i64 %r
  store i8 0, ptr %at
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

declare void @work()

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.count", i32 2}
