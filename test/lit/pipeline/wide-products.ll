; LLVM 22 crashes on this product where the processor prefers 256 bits.

; RUN: %weft_opt -passes='default<O2>' -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: llc %t.ll -o /dev/null

target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: @narrow(
; CHECK-COUNT-2: mul <4 x i64>
define void @narrow(ptr %p) #0 {
  %a = load <8 x i64>, ptr %p
  %b = and <8 x i64> %a, splat (i64 17179869183)
  %c = mul <8 x i64> %b, <i64 0, i64 1, i64 2, i64 3, i64 4, i64 5, i64 6, i64 7>
  store <8 x i64> %c, ptr %p
  ret void
}

; CHECK-LABEL: @wide(
; CHECK: mul <8 x i64>
define void @wide(ptr %p) #1 {
  %a = load <8 x i64>, ptr %p
  %c = mul <8 x i64> %a, <i64 0, i64 1, i64 2, i64 3, i64 4, i64 5, i64 6, i64 7>
  store <8 x i64> %c, ptr %p
  ret void
}

attributes #0 = { "min-legal-vector-width"="0" "target-cpu"="icelake-server" "target-features"="+avx512ifma" }
attributes #1 = { "min-legal-vector-width"="512" "target-cpu"="icelake-server" "target-features"="+avx512ifma" }
