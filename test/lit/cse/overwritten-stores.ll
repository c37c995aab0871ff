; RUN: %weft_opt -passes='weft-cse,verify<domtree>,verify<memoryssa>' -verify-analysis-invalidation -S %s | FileCheck %s
; RUN: %weft_opt -passes=weft-cse -disable-output -pass-remarks-output=- %s | FileCheck %s --check-prefix=REMARK

; *p = 1; ...; *p = 2;

; REMARK: Name: overwritten-store
; REMARK-NEXT: Function: unread

; CHECK-LABEL: @unread(
; CHECK-NOT: store i32 1
; CHECK: store i32 2
define void @unread(ptr %p, ptr %q, ptr noalias %apart) {
  store i32 1, ptr %p
  call void @read(ptr %apart) nounwind willreturn
  store i32 2, ptr %p
  ret void
}

; CHECK-LABEL: @maybe_read(
; CHECK: store i32 1
; CHECK: store i32 2
define void @maybe_read(ptr %p, ptr %q, ptr noalias %apart) {
  store i32 1, ptr %p
  call void @read(ptr %q) nounwind willreturn
  store i32 2, ptr %p
  ret void
}

; CHECK-LABEL: @may_throw(
; CHECK: store i32 1
; CHECK: store i32 2
define void @may_throw(ptr %p, ptr %q, ptr noalias %apart) {
  store i32 1, ptr %p
  call void @read(ptr %apart) willreturn
  store i32 2, ptr %p
  ret void
}

; CHECK-LABEL: @may_not_return(
; CHECK: store i32 1
; CHECK: store i32 2
define void @may_not_return(ptr %p, ptr %q, ptr noalias %apart) {
  store i32 1, ptr %p
  call void @read(ptr %apart) nounwind
  store i32 2, ptr %p
  ret void
}

; CHECK-LABEL: @published(
; CHECK: store i32 1
; CHECK: store i32 2
define void @published(ptr %p, ptr %q, ptr noalias %apart) {
  store i32 1, ptr %p
  store atomic i32 0, ptr %apart release, align 4
  store i32 2, ptr %p
  ret void
}

; CHECK-LABEL: @wider(
; CHECK-NOT: store i32 1
; CHECK: store i64 2
define void @wider(ptr %p, ptr %q, ptr noalias %apart) {
  store i32 1, ptr %p
  store i64 2, ptr %p
  ret void
}

; CHECK-LABEL: @narrower(
; CHECK: store i32 1
; CHECK: store i16 2
define void @narrower(ptr %p, ptr %q, ptr noalias %apart) {
  store i32 1, ptr %p
  store i16 2, ptr %p
  ret void
}

declare void @read(ptr) memory(argmem: readwrite)
