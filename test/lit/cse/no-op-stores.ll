; RUN: %weft_opt -passes='weft-cse,verify<domtree>,verify<memoryssa>' -verify-analysis-invalidation -S %s | FileCheck %s
; RUN: %weft_opt -passes=weft-cse -disable-output -pass-remarks-output=- %s | FileCheck %s --check-prefix=REMARK

; old = *p; *q = 0; *p = old;

; CHECK-LABEL: @apart(
; CHECK-NEXT: store i32 0, ptr %q
; CHECK-NEXT: ret void
; REMARK: Name: no-op-store
; REMARK-NEXT: Function: apart
define void @apart(ptr %p, ptr noalias %q) {
  %old = load i32, ptr %p
  store i32 0, ptr %q
  store i32 %old, ptr %p
  ret void
}

; CHECK-LABEL: @restores(
; CHECK: store i32 %old, ptr %p
define void @restores(ptr %p, ptr %q) {
  %old = load i32, ptr %p
  store i32 0, ptr %q
  store i32 %old, ptr %p
  ret void
}
