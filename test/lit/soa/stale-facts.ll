; What was true of an access, a call or a function in the old layout, and is no longer.
; RUN: %weft_opt -passes=weft-soa -weft-force -S %s | FileCheck %s

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%record = type { i32, [3 x i32], i64 }

; The size stays a multiple of the alignment. The header is written, and is part of the block.
; CHECK: define internal ptr @make(i64 %bytes) [[WRITES:#[0-9]+]]
; CHECK: [[ROUNDED:%.*]] = and i64 %{{.*}}, -64
; CHECK: %soa.size = select i1 %{{.*}}, i64 [[ROUNDED]]
define internal ptr @make(i64 %bytes) allocsize(0) memory(inaccessiblemem: readwrite) {
  %block = call ptr @aligned_alloc(i64 64, i64 %bytes)
  ret ptr %block
}

; Its callee now reads the header.
; CHECK: define internal void @wrapper({{.*}}) [[READS:#[0-9]+]]
; CHECK-NEXT: call void @clear(ptr %array, i64 %n){{$}}
define internal void @wrapper(ptr %array, i64 %n) memory(argmem: write) {
  call void @clear(ptr %array, i64 %n) memory(argmem: write)
  ret void
}

; The pointer may be null if no element is stored, so the header is read under the test.
; CHECK-LABEL: define internal void @clear(
; CHECK-NOT: %soa.capacity = load
; CHECK: set:
; CHECK: %soa.capacity = load
define internal void @clear(ptr %array, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %wanted = icmp eq i64 %i, %n
  br i1 %wanted, label %set, label %latch
set:
  %first = getelementptr inbounds %record, ptr %array, i64 %i, i32 0
  store i32 0, ptr %first
  %last = getelementptr inbounds %record, ptr %array, i64 %i, i32 2
  store i64 0, ptr %last
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 1000
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; With a length of zero there may be no block. The pieces are shorter than the whole.
; CHECK-LABEL: define internal void @fill(
; CHECK-NOT: %soa.capacity = load
; CHECK: icmp ne i64 %bytes, 0
; CHECK: %soa.capacity = load
; CHECK: call void @llvm.memset.p0.i64(ptr %{{[0-9]+}}, i8 0, i64 %{{[0-9]+}}, i1 false){{$}}
define internal void @fill(ptr %array, i64 %bytes) {
  call void @llvm.memset(ptr align 64 %array, i8 0, i64 %bytes, i1 false), !tbaa.struct !{}
  ret void
}

; A value that is passed whole comes from a copy in this frame.
; CHECK-LABEL: define internal void @pass(
; CHECK: {{^}}  call void @by_value(ptr byval(i64) align 8 %soa.whole)
define internal void @pass(ptr %array) {
  %field = getelementptr inbounds i8, ptr %array, i64 16
  tail call void @by_value(ptr byval(i64) align 8 %field)
  ret void
}

; A subscript inside a field may take any byte of it.
; CHECK-LABEL: define internal i8 @byte(
; CHECK: %value = load i8, ptr %{{.*}}, align 1,
define internal i8 @byte(ptr %array, i64 %which) {
  %field = getelementptr inbounds i8, ptr %array, i64 16
  %offset = and i64 %which, 7
  %at = getelementptr inbounds i8, ptr %field, i64 %offset
  %value = load i8, ptr %at
  ret i8 %value
}

define i8 @f(i64 %bytes, i64 %n) {
  %array = call ptr @make(i64 %bytes)
  call void @fill(ptr %array, i64 %bytes)
  call void @wrapper(ptr %array, i64 %n)
  call void @pass(ptr %array)
  %value = call i8 @byte(ptr %array, i64 %n)
  ret i8 %value
}

declare ptr @aligned_alloc(i64, i64)
declare void @by_value(ptr byval(i64) align 8) nocallback

; CHECK: attributes [[WRITES]] = { memory(readwrite,
; CHECK: attributes [[READS]] = { memory(argmem: readwrite) }
