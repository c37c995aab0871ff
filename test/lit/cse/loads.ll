; RUN: sed %for_this_llvm %s > %t.ll
; RUN: %weft_opt -passes='weft-cse,verify<domtree>,verify<memoryssa>' -verify-analysis-invalidation -S %t.ll | FileCheck %s
; RUN: %weft_opt -passes=weft-cse -disable-output -pass-remarks-output=- %t.ll | FileCheck %s --check-prefix=REMARK

; first = *p; ...; second = *p;

; CHECK-LABEL: @apart(
; CHECK: @use(i32 %first, i32 %first)
; REMARK: Name: load-reused
; REMARK-NEXT: Function: apart
define void @apart(ptr %p, ptr noalias %q) {
  %first = load i32, ptr %p
  store i32 0, ptr %q
  %second = load i32, ptr %p
  call void (...) @use(i32 %first, i32 %second)
  ret void
}

; CHECK-LABEL: @may_alias(
; CHECK: @use(i32 %first, i32 %second)
; REMARK: Name: overwritten-between
; REMARK-NEXT: Function: may_alias
define void @may_alias(ptr %p, ptr %q) {
  %first = load i32, ptr %p
  store i32 0, ptr %q
  %second = load i32, ptr %p
  call void (...) @use(i32 %first, i32 %second)
  ret void
}

; CHECK-LABEL: @reading_call(
; CHECK: @use(i32 %first, i32 %first)
; REMARK: Name: load-reused
; REMARK-NEXT: Function: reading_call
define void @reading_call(ptr %p, ptr %q) {
  %first = load i32, ptr %p
  call void @unknown() memory(read)
  %second = load i32, ptr %p
  call void (...) @use(i32 %first, i32 %second)
  ret void
}

; CHECK-LABEL: @writing_call(
; CHECK: @use(i32 %first, i32 %second)
; REMARK: Name: call-has-effects
; REMARK-NEXT: Function: writing_call
define void @writing_call(ptr %p, ptr %q) {
  %first = load i32, ptr %p
  call void @unknown()
  %second = load i32, ptr %p
  call void (...) @use(i32 %first, i32 %second)
  ret void
}

; CHECK-LABEL: @math_call(
; CHECK: @use(i32 %first, i32 %second)
; REMARK: Name: errno-between
; REMARK-NEXT: Function: math_call
define void @math_call(ptr %p, double %x) {
  %first = load i32, ptr %p
  %root = call double @sin(double %x)
  %second = load i32, ptr %p
  call void (...) @use(i32 %first, i32 %second)
  ret void
}

; CHECK-LABEL: @acquire(
; CHECK: @use(i32 %first, i32 %second)
; REMARK: Name: synchronized-between
; REMARK-NEXT: Function: acquire
define void @acquire(ptr %p, ptr %q) {
  %first = load i32, ptr %p
  %flag = load atomic i32, ptr %q acquire, align 4
  %second = load i32, ptr %p
  call void (...) @use(i32 %first, i32 %second)
  ret void
}

; CHECK-LABEL: @loop_apart(
; CHECK: @use(i32 %first, i32 %first)
define void @loop_apart(ptr %p, ptr noalias %q, i1 %c) {
entry:
  %first = load i32, ptr %p
  br label %loop
loop:
  %second = load i32, ptr %p
  store i32 0, ptr %q
  br i1 %c, label %loop, label %exit
exit:
  call void (...) @use(i32 %first, i32 %second)
  ret void
}

; CHECK-LABEL: @loop_may_alias(
; CHECK: @use(i32 %first, i32 %second)
define void @loop_may_alias(ptr %p, ptr %q, i1 %c) {
entry:
  %first = load i32, ptr %p
  br label %loop
loop:
  %second = load i32, ptr %p
  store i32 0, ptr %q
  br i1 %c, label %loop, label %exit
exit:
  call void (...) @use(i32 %first, i32 %second)
  ret void
}

; 'restrict' of an inlined call says nothing about the previous iteration.
; CHECK-LABEL: @scope_per_iteration(
; CHECK: @use(i32 %first, i32 %second)
define void @scope_per_iteration(ptr %p, ptr %q, i1 %c) {
entry:
  %first = load i32, ptr %p
  br label %loop
loop:
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %second = load i32, ptr %p, !alias.scope !0
  store i32 0, ptr %q, !noalias !0
  br i1 %c, label %loop, label %exit
exit:
  call void (...) @use(i32 %first, i32 %second)
  ret void
}

declare void @use(...)
declare void @unknown()
declare double @sin(double) memory(errnomem: write)

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
