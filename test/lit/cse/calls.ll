; RUN: sed %for_this_llvm %s > %t.ll
; RUN: %weft_opt -passes='weft-cse,verify<domtree>,verify<memoryssa>' -verify-analysis-invalidation -S %t.ll | FileCheck %s
; RUN: %weft_opt -passes=weft-cse -disable-output -pass-remarks-output=- %t.ll | FileCheck %s --check-prefix=REMARK

; first = f(x); ...; second = f(x);

; CHECK-LABEL: @pure(
; CHECK: @use(double %first, double %first)
; REMARK: Name: call-reused
; REMARK-NEXT: Function: pure
define void @pure(double %x, ptr %p) {
  %first = call double @constant(double %x)
  store i32 0, ptr %p
  %second = call double @constant(double %x)
  call void (...) @use(double %first, double %second)
  ret void
}

; CHECK-LABEL: @reads(
; CHECK: @use(double %first, double %first)
; REMARK: Name: call-reused
; REMARK-NEXT: Function: reads
define void @reads(double %x, ptr %p) {
  %first = call double @reader(double %x)
  %second = call double @reader(double %x)
  call void (...) @use(double %first, double %second)
  ret void
}

; CHECK-LABEL: @reads_changed(
; CHECK: @use(double %first, double %second)
; REMARK: Name: overwritten-between
; REMARK-NEXT: Function: reads_changed
define void @reads_changed(double %x, ptr %p) {
  %first = call double @reader(double %x)
  store i32 0, ptr %p
  %second = call double @reader(double %x)
  call void (...) @use(double %first, double %second)
  ret void
}

; CHECK-LABEL: @errno_kept(
; CHECK: @use(double %first, double %first)
; REMARK: Name: call-reused
; REMARK-NEXT: Function: errno_kept
define void @errno_kept(double %x, ptr %p) {
  %first = call double @sin(double %x)
  %second = call double @sin(double %x)
  call void (...) @use(double %first, double %second)
  ret void
}

; CHECK-LABEL: @errno_reset(
; CHECK: @use(double %first, double %second)
; REMARK: Name: errno-order
; REMARK-NEXT: Function: errno_reset
define void @errno_reset(double %x, ptr %p) {
  %first = call double @sin(double %x)
  store i32 0, ptr %p
  %second = call double @sin(double %x)
  call void (...) @use(double %first, double %second)
  ret void
}

; CHECK-LABEL: @errno_not_yet_set(
; CHECK: @use(double %first, double %second)
define void @errno_not_yet_set(double %x, ptr %p) {
  %first = call double @sin(double %x) memory(none)
  %second = call double @sin(double %x)
  call void (...) @use(double %first, double %second)
  ret void
}

; CHECK-LABEL: @effects(
; CHECK: @use(double %first, double %second)
define void @effects(double %x, ptr %p) {
  %first = call double @unknown(double %x)
  %second = call double @unknown(double %x)
  call void (...) @use(double %first, double %second)
  ret void
}

; CHECK-LABEL: @convergent(
; CHECK: @use(double %first, double %second)
define void @convergent(double %x, ptr %p) {
  %first = call double @constant(double %x) convergent
  %second = call double @constant(double %x) convergent
  call void (...) @use(double %first, double %second)
  ret void
}

; CHECK-LABEL: @no_merge(
; CHECK: @use(double %first, double %second)
define void @no_merge(double %x, ptr %p) {
  %first = call double @constant(double %x) nomerge
  %second = call double @constant(double %x) nomerge
  call void (...) @use(double %first, double %second)
  ret void
}

; CHECK-LABEL: @strict(
; CHECK: @use(double %first, double %second)
define void @strict(double %x, ptr %p) strictfp {
  %first = call double @constant(double %x) strictfp
  %second = call double @constant(double %x) strictfp
  call void (...) @use(double %first, double %second) strictfp
  ret void
}

; CHECK-LABEL: @coroutine(
; CHECK: @use(double %first, double %second)
define void @coroutine(double %x, ptr %p) presplitcoroutine {
  %first = call double @constant(double %x)
  %second = call double @constant(double %x)
  call void (...) @use(double %first, double %second)
  ret void
}

declare double @constant(double) memory(none)
declare double @reader(double) memory(read)
declare double @sin(double) memory(errnomem: write)
declare double @unknown(double)
declare void @use(...)
