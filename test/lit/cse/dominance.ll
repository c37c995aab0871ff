; RUN: %weft_opt -passes='weft-cse,verify<domtree>,verify<memoryssa>' -verify-analysis-invalidation -S %s | FileCheck %s

; if (c) use(a * b, a + b); use(a * b): only what ran on every path is reused.

; CHECK-LABEL: @branch(
; CHECK: @use(i32 %product, i32 %sum)
; CHECK: @use(i32 %product2, i32 %sum)
define void @branch(i1 %c, i32 %a, i32 %b) {
  %sum = add i32 %a, %b
  br i1 %c, label %then, label %join
then:
  %product = mul i32 %a, %b
  %sum2 = add i32 %a, %b
  call void (...) @use(i32 %product, i32 %sum2)
  br label %join
join:
  %product2 = mul i32 %a, %b
  call void (...) @use(i32 %product2, i32 %sum)
  ret void
}

declare void @use(...)
