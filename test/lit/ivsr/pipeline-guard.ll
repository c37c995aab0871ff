; In the pipeline a short run takes the original loop.
;
; RUN: %weft_opt -passes='weft-ivsr<pipeline>,verify<domtree>,verify<loops>' \
; RUN:   -verify-analysis-invalidation -pass-remarks-output=%t.yaml -S %s \
; RUN:   | FileCheck %s
; RUN: FileCheck --check-prefix=REMARK %s < %t.yaml
; A second run leaves that loop alone.
; RUN: %weft_opt -passes='weft-ivsr<pipeline>,weft-ivsr<pipeline>' -S %s \
; RUN:   | FileCheck --implicit-check-not=else.else %s

target triple = "x86_64-unknown-linux-gnu"

; for (i = 0; i != n; i++) a[i] /= d;
; CHECK-LABEL: @guarded(
; CHECK: icmp uge i64 %{{.*}}, 15
; CHECK: br i1 %ivsr.long
; CHECK: loop.else:
; CHECK: udiv i32
; CHECK: br {{.*}} !llvm.loop [[ORIGINAL:![0-9]+]]
; CHECK: loop.entry:
; CHECK: %div.multiplier =
; CHECK: loop:
; CHECK: store i32 %quotient
; REMARK: Name: multiplier
; REMARK-NEXT: Function: guarded
define void @guarded(ptr %a, i64 %n, i32 %d) {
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

; A count that is known to be large needs no copy.
; CHECK-LABEL: @long(
; CHECK-NOT: loop.else
; CHECK: store i32 %quotient
; REMARK: Name: multiplier
; REMARK-NEXT: Function: long
define void @long(ptr %a, i64 %n, i32 %d) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %at
  %q = udiv i32 %x, %d
  store i32 %q, ptr %at
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, 100
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK: [[ORIGINAL]] = distinct !{[[ORIGINAL]], [[MARK:![0-9]+]]}
; CHECK: [[MARK]] = !{!"weft.original"}
