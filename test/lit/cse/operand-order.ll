; RUN: %weft_opt -passes='weft-cse,verify<domtree>,verify<memoryssa>' -verify-analysis-invalidation -S %s | FileCheck %s

; a + b is b + a and a < b is b > a, but a - b is not b - a.

; CHECK-LABEL: @commuted(
; CHECK: @use(i32 %sum, i32 %sum, i32 %max, i32 %max, i32 %ab, i32 %ba)
define void @commuted(i32 %a, i32 %b) {
  %sum = add i32 %a, %b
  %sum2 = add i32 %b, %a
  %max = call i32 @llvm.smax.i32(i32 %a, i32 %b)
  %max2 = call i32 @llvm.smax.i32(i32 %b, i32 %a)
  %ab = sub i32 %a, %b
  %ba = sub i32 %b, %a
  call void (...) @use(i32 %sum, i32 %sum2, i32 %max, i32 %max2, i32 %ab, i32 %ba)
  ret void
}

; CHECK-LABEL: @swapped(
; CHECK: @use(i1 %less, i1 %less, i1 %other)
define void @swapped(i32 %a, i32 %b) {
  %less = icmp slt i32 %a, %b
  %greater = icmp sgt i32 %b, %a
  %other = icmp slt i32 %b, %a
  call void (...) @use(i1 %less, i1 %greater, i1 %other)
  ret void
}

; With a NaN, a >= b is not the opposite of a < b.
; CHECK-LABEL: @inverted_select(
; CHECK: @use(i32 %first, i32 %first, i32 %third)
define void @inverted_select(float %a, float %b, i32 %x, i32 %y) {
  %less = fcmp olt float %a, %b
  %not.less = fcmp uge float %a, %b
  %at.least = fcmp oge float %a, %b
  %first = select i1 %less, i32 %x, i32 %y
  %second = select i1 %not.less, i32 %y, i32 %x
  %third = select i1 %at.least, i32 %y, i32 %x
  call void (...) @use(i32 %first, i32 %second, i32 %third)
  ret void
}

; CHECK-LABEL: @masks(
; CHECK: @use(<2 x i8> %a, <2 x i8> %a, <2 x i8> %c)
define void @masks(<2 x i8> %v, <2 x i8> %w) {
  %a = shufflevector <2 x i8> %v, <2 x i8> %w, <2 x i32> <i32 0, i32 2>
  %b = shufflevector <2 x i8> %v, <2 x i8> %w, <2 x i32> <i32 0, i32 2>
  %c = shufflevector <2 x i8> %v, <2 x i8> %w, <2 x i32> <i32 0, i32 3>
  call void (...) @use(<2 x i8> %a, <2 x i8> %b, <2 x i8> %c)
  ret void
}

declare void @use(...)
