; RUN: %weft_opt -passes='weft-cse,verify<domtree>,verify<memoryssa>' -verify-analysis-invalidation -S %s | FileCheck %s

; What remains promises only what both did.

; CHECK-LABEL: @arithmetic(
; CHECK-NEXT: %sum = add nuw i32
; CHECK-NEXT: %product = fmul nnan float %x, %x{{$}}
; CHECK-NEXT: %zeros = call i32 @llvm.ctpop.i32(i32 %a)
; CHECK-NEXT: @use(
define void @arithmetic(i32 %a, float %x) {
  %sum = add nuw nsw i32 %a, 100
  %sum2 = add nuw i32 %a, 100
  %product = fmul fast float %x, %x, !fpmath !2
  %product2 = fmul nnan float %x, %x
  %zeros = call range(i32 1, 33) i32 @llvm.ctpop.i32(i32 %a)
  %zeros2 = call i32 @llvm.ctpop.i32(i32 %a)
  call void (...) @use(i32 %sum, i32 %sum2, float %product, float %product2, i32 %zeros, i32 %zeros2)
  ret void
}

; CHECK-LABEL: @metadata(
; CHECK-NEXT: %first = load i32, ptr %p, align 4, !noundef !{{[0-9]+$}}
; CHECK-NEXT: @use(i32 %first, i32 %first)
define void @metadata(ptr %p) {
  %first = load i32, ptr %p, !range !0, !noundef !1
  %second = load i32, ptr %p, !noundef !1
  call void (...) @use(i32 %first, i32 %second)
  ret void
}

declare void @use(...)

!0 = !{i32 0, i32 10}
!1 = !{}
!2 = !{float 2.5}
