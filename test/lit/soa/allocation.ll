; The block grows by a header. A size that overflows or that no machine has still
; fails, and a null result is not written to.
; RUN: %weft_opt -passes=weft-soa -S %s | FileCheck %s

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.T = type { i32, [3 x i32], i64 }

; p = calloc(n, sizeof(T)); clear(p, n); free(p);
; CHECK-LABEL: @zeroed(
; CHECK: [[PRODUCT:%.*]] = call { i64, i1 } @llvm.umul.with.overflow.i64(i64 %n, i64 24)
; CHECK: [[SIZE:%.*]] = select i1 {{.*}}, i64 -1, i64
; CHECK: %soa.capacity = select
; CHECK: [[BYTES:%.*]] = mul i64 %soa.capacity, 24
; CHECK: [[GROWN:%.*]] = add i64 [[BYTES]], 16
; CHECK: [[POSSIBLE:%.*]] = icmp ult i64 [[SIZE]], 4611686018427387904
; CHECK: %soa.size = select i1 [[POSSIBLE]], i64 [[GROWN]], i64 [[SIZE]]
; CHECK: %p = call ptr @calloc(i64 %soa.size, i64 1)
; CHECK: [[MADE:%.*]] = icmp ne ptr %p, null
; CHECK: br i1 [[MADE]]
; CHECK: store i64 %soa.capacity, ptr %p
; CHECK: call void @free(ptr %p)
define void @zeroed(i64 %n) {
  %p = call ptr @calloc(i64 %n, i64 24)
  call void @clear(ptr %p, i64 %n)
  call void @free(ptr %p)
  ret void
}

; Operator delete is told the size that operator new was: 16 + 2064 * 24.
; CHECK-LABEL: @sized(
; CHECK: %p = call nonnull ptr @_Znwm(i64 49552)
; CHECK-NEXT: store i64 2064, ptr %p
; CHECK: call void @_ZdlPvm(ptr %p, i64 49552)
define void @sized() {
  %p = call nonnull ptr @_Znwm(i64 49152)
  call void @clear(ptr %p, i64 2048)
  call void @_ZdlPvm(ptr %p, i64 49152)
  ret void
}

; The header is read once, and only when the loop runs. The function no longer
; only writes, and its stores claim no more alignment than their column has.
; CHECK: define internal void @clear(ptr %p, i64 %n) [[READS:#[0-9]+]]
; CHECK: br i1 %empty
; CHECK: %soa.capacity = load i64, ptr %p
; CHECK: mul nsw i64 %soa.capacity, 8
; CHECK: {{^}}loop:
; CHECK-NOT: load
; CHECK: [[CELL:%.*]] = getelementptr inbounds [4 x i8], ptr %soa.column, i64 %i
; CHECK: store i32 0, ptr [[CELL]], align 4
; CHECK: attributes [[READS]] = { memory(argmem: readwrite) }
define internal void @clear(ptr writeonly initializes((0, 4)) %p, i64 %n) memory(argmem: write) {
entry:
  %empty = icmp eq i64 %n, 0
  br i1 %empty, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %element = getelementptr inbounds %struct.T, ptr %p, i64 %i, i32 1, i32 1
  store i32 0, ptr %element, align 8
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

declare ptr @calloc(i64, i64)
declare void @free(ptr)
declare ptr @_Znwm(i64)
declare void @_ZdlPvm(ptr, i64)
