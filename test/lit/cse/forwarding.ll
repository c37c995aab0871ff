; RUN: %weft_opt -passes='weft-cse,verify<domtree>,verify<memoryssa>' -verify-analysis-invalidation -S %s | FileCheck %s
; RUN: %weft_opt -passes=weft-cse -disable-output -pass-remarks-output=- %s | FileCheck %s --check-prefix=REMARK

; *p = v; ...; return *p;

; REMARK: Name: store-forwarded
; REMARK-NEXT: Function: direct

; CHECK-LABEL: @direct(
; CHECK: ret i32 %v{{$}}
define i32 @direct(ptr %p, ptr %q, i32 %v) {
  store i32 %v, ptr %p, align 4
  %value = load i32, ptr %p, align 4
  ret i32 %value
}

; CHECK-LABEL: @other_type(
; CHECK: ret i64 %value{{$}}
define i64 @other_type(ptr %p, ptr %q, i32 %v) {
  store i32 %v, ptr %p, align 4
  %value = load i64, ptr %p, align 4
  ret i64 %value
}

; Whether or not q is p, *p is v.
; CHECK-LABEL: @same_value(
; CHECK: ret i32 %v{{$}}
define i32 @same_value(ptr %p, ptr %q, i32 %v) {
  store i32 %v, ptr %p, align 4
  store i32 %v, ptr %q, align 4
  %value = load i32, ptr %p, align 4
  ret i32 %value
}

; CHECK-LABEL: @other_value(
; CHECK: ret i32 %value{{$}}
define i32 @other_value(ptr %p, ptr %q, i32 %v) {
  store i32 %v, ptr %p, align 4
  store i32 0, ptr %q, align 4
  %value = load i32, ptr %p, align 4
  ret i32 %value
}

; CHECK-LABEL: @store_may_straddle(
; CHECK: ret i32 %value{{$}}
define i32 @store_may_straddle(ptr %p, ptr %q, i32 %v) {
  store i32 %v, ptr %p, align 4
  store i32 %v, ptr %q, align 2
  %value = load i32, ptr %p, align 4
  ret i32 %value
}

; CHECK-LABEL: @load_may_straddle(
; CHECK: ret i32 %value{{$}}
define i32 @load_may_straddle(ptr %p, ptr %q, i32 %v) {
  store i32 %v, ptr %p, align 2
  store i32 %v, ptr %q, align 4
  %value = load i32, ptr %p, align 2
  ret i32 %value
}

; An offset into a segment may be aligned where the address is not.
; CHECK-LABEL: @other_address_space(
; CHECK: ret i32 %value{{$}}
define i32 @other_address_space(ptr %p, ptr addrspace(256) %q, i32 %v) {
  store i32 %v, ptr %p, align 4
  store i32 %v, ptr addrspace(256) %q, align 4
  %value = load i32, ptr %p, align 4
  ret i32 %value
}
