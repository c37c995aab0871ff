; RUN: %weft_opt -passes='weft-cse,verify<domtree>,verify<memoryssa>' -verify-analysis-invalidation -S %s | FileCheck %s
; RUN: %weft_opt -passes=weft-cse -disable-output -pass-remarks-output=- %s | FileCheck %s --check-prefix=REMARK

; return (a * b - b * a) + 2 * 3 + a;

; CHECK-LABEL: @fold(
; CHECK-NEXT: %result = add i32 6, %a
; CHECK-NEXT: ret i32 %result
; REMARK: Name: operations-removed
; REMARK: Repeated: '1'
; REMARK: Simplified: '3'
; REMARK: Unused: '2'
define i32 @fold(i32 %a, ptr %p) {
  %b = load i32, ptr %p
  %ab = mul i32 %a, %b
  %ba = mul i32 %b, %a
  %zero = sub i32 %ab, %ba
  %six = mul i32 2, 3
  %sum = add i32 %zero, %six
  %result = add i32 %sum, %a
  ret i32 %result
}

; CHECK-LABEL: @negative_zero(
; CHECK-NEXT: fadd double %x, 0.0
define double @negative_zero(double %x) {
  %sum = fadd double %x, 0.0
  ret double %sum
}
