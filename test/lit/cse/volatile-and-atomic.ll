; RUN: %weft_opt -passes='weft-cse,verify<domtree>,verify<memoryssa>' -verify-analysis-invalidation -S %s | FileCheck %s

; Each of these accesses can be observed.

; CHECK-LABEL: @accesses(
; CHECK-COUNT-2: store volatile i32 1
; CHECK-COUNT-2: load volatile
; CHECK-COUNT-2: store atomic i32 1
; CHECK-COUNT-2: load atomic
define void @accesses(ptr %p) {
  store volatile i32 1, ptr %p
  store volatile i32 1, ptr %p
  %a = load volatile i32, ptr %p
  %b = load volatile i32, ptr %p
  store atomic i32 1, ptr %p monotonic, align 4
  store atomic i32 1, ptr %p monotonic, align 4
  %c = load atomic i32, ptr %p monotonic, align 4
  %d = load atomic i32, ptr %p monotonic, align 4
  call void (...) @use(i32 %a, i32 %b, i32 %c, i32 %d)
  ret void
}

declare void @use(...)
