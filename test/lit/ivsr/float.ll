; for (i = 0; i != n; i++) a[i] /= d;
;
; RUN: %weft_opt -passes='weft-ivsr,verify<domtree>,verify<loops>' \
; RUN:   -verify-analysis-invalidation -pass-remarks-output=%t.yaml -S %s \
; RUN:   | FileCheck %s
; RUN: FileCheck --check-prefix=REMARK %s < %t.yaml

target triple = "x86_64-unknown-linux-gnu"

; A constant power of two.
; CHECK-LABEL: @eight(
; CHECK: fmul float %x, -1.250000e-01
; REMARK: Name: reciprocal
; REMARK-NEXT: Function: eight
define void @eight(ptr %a, i64 %n, float %d) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  %x = load float, ptr %at
  %q = fdiv float %x, -8.0
  store float %q, ptr %at
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; A third is not exact.
; CHECK-LABEL: @three(
; CHECK: fdiv float %x, 3.0
define void @three(ptr %a, i64 %n, float %d) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  %x = load float, ptr %at
  %q = fdiv float %x, 3.0
  store float %q, ptr %at
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; The reciprocal of 2^127 is subnormal.
; CHECK-LABEL: @huge(
; CHECK: fdiv float %x, 0x47E0
define void @huge(ptr %a, i64 %n, float %d) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  %x = load float, ptr %at
  %q = fdiv float %x, 0x47E0000000000000
  store float %q, ptr %at
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; d = 1u << k needs no test.
; CHECK-LABEL: @shifted(
; CHECK-NOT: fdiv
; CHECK: fmul float %x, %reciprocal
; REMARK: Name: reciprocal
; REMARK-NEXT: Function: shifted
define void @shifted(ptr %a, i64 %n, i32 %k) {
entry:
  %p = shl nuw i32 1, %k
  %d = uitofp i32 %p to float
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  %x = load float, ptr %at
  %q = fdiv float %x, %d
  store float %q, ptr %at
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; A parameter is tested before the loop.
; CHECK-LABEL: @tested(
; CHECK: freeze float %d
; CHECK: br i1 %div.exact
; CHECK: loop.else:
; CHECK: fdiv float
; CHECK: loop:
; CHECK: fmul float %x, %reciprocal
; REMARK: Name: reciprocal
; REMARK-NEXT: Function: tested
define void @tested(ptr %a, i64 %n, float %d) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  %x = load float, ptr %at
  %q = fdiv float %x, %d
  store float %q, ptr %at
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; A sum is not worth a second loop.
; CHECK-LABEL: @computed(
; CHECK-NOT: fmul
; CHECK: ret void
define void @computed(ptr %a, i64 %n, float %e) {
entry:
  %d = fadd float %e, 1.0
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  %x = load float, ptr %at
  %q = fdiv float %x, %d
  store float %q, ptr %at
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; Strict floating point is left alone.
; CHECK-LABEL: @strict(
; CHECK: constrained.fdiv
; CHECK-NOT: fmul
define void @strict(ptr %a, i64 %n, float %d) strictfp {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  %x = load float, ptr %at
  %q = call float @llvm.experimental.constrained.fdiv.f32(float %x, float 8.0,
      metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  store float %q, ptr %at
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
