; RUN: %weft_opt -passes='weft-cse,verify<domtree>,verify<memoryssa>' -verify-analysis-invalidation -S %s | FileCheck %s

; &s->b is (char *)s + 4, and p + i + j is p + j + i.

; CHECK-LABEL: @field(
; CHECK-NEXT: %field = getelementptr inbounds { i32, i32 }
; CHECK: @use(ptr %field, ptr %field, ptr %other)
define void @field(ptr %s) {
  %field = getelementptr inbounds nuw { i32, i32 }, ptr %s, i32 0, i32 1
  %bytes = getelementptr inbounds i8, ptr %s, i64 4
  %other = getelementptr inbounds i16, ptr %s, i64 4
  call void (...) @use(ptr %field, ptr %bytes, ptr %other)
  ret void
}

; p + i may be out of bounds where p + j is not.
; CHECK-LABEL: @other_route(
; CHECK-NEXT: %pi = getelementptr i32, ptr %p, i64 %i
; CHECK-NEXT: %pij = getelementptr i32, ptr %pi, i64 %j
; CHECK: @use(ptr %pij, ptr %pij, ptr %narrow)
define void @other_route(ptr %p, i64 %i, i64 %j) {
  %pi = getelementptr inbounds i32, ptr %p, i64 %i
  %pij = getelementptr inbounds i32, ptr %pi, i64 %j
  %pj = getelementptr inbounds i32, ptr %p, i64 %j
  %pji = getelementptr inbounds float, ptr %pj, i64 %i
  %narrow = getelementptr inbounds i16, ptr %pj, i64 %i
  call void (...) @use(ptr %pij, ptr %pji, ptr %narrow)
  ret void
}

; An access shows that the first route was in bounds.
; CHECK-LABEL: @accessed(
; CHECK-NEXT: %cell = getelementptr inbounds [8 x i32]
; CHECK-NEXT: store
; CHECK-NEXT: ret i32 1
define i32 @accessed(ptr %p, i64 %i, i64 %j) {
  %cell = getelementptr inbounds [8 x i32], ptr %p, i64 %i, i64 %j
  store i32 1, ptr %cell
  %row = getelementptr inbounds [8 x i32], ptr %p, i64 %i
  %again = getelementptr inbounds i32, ptr %row, i64 %j
  %value = load i32, ptr %again
  ret i32 %value
}

declare void @use(...)
