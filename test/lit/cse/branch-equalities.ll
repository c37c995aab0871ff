; RUN: %weft_opt -passes='weft-cse,verify<domtree>,verify<memoryssa>' -verify-analysis-invalidation -S %s | FileCheck %s

; if (x == 3 && a < b) use(x * 2, a >= b); else use(x * 2, a >= b);

; CHECK-LABEL: @both_hold(
; CHECK: @use(i32 6, i1 false)
; CHECK: @use(i32 %twice2, i1 %opposite2)
define void @both_hold(i32 %x, i32 %a, i32 %b) {
  %three = icmp eq i32 %x, 3
  %less = icmp slt i32 %a, %b
  %both = select i1 %three, i1 %less, i1 false
  br i1 %both, label %then, label %else
then:
  %twice = mul i32 %x, 2
  %opposite = icmp sge i32 %a, %b
  call void (...) @use(i32 %twice, i1 %opposite)
  ret void
else:
  %twice2 = mul i32 %x, 2
  %opposite2 = icmp sge i32 %a, %b
  call void (...) @use(i32 %twice2, i1 %opposite2)
  ret void
}

; CHECK-LABEL: @cases(
; CHECK: @use(i32 1)
; CHECK: @use(i32 %x)
define void @cases(i32 %x) {
  switch i32 %x, label %exit [ i32 1, label %one
                               i32 2, label %shared
                               i32 3, label %shared ]
one:
  call void (...) @use(i32 %x)
  ret void
shared:
  call void (...) @use(i32 %x)
  ret void
exit:
  ret void
}

; CHECK-LABEL: @assumed(
; CHECK: @use(i32 %b)
; CHECK: @use(i32 %a)
define void @assumed(i32 %a, i32 %b) {
  call void (...) @use(i32 %b)
  %same = icmp eq i32 %a, %b
  call void @llvm.assume(i1 %same)
  call void (...) @use(i32 %b)
  ret void
}

; Equal pointers may belong to different objects, and -0.0 equals 0.0.
; CHECK-LABEL: @equal_is_not_same(
; CHECK: @use(ptr %p, ptr %q, ptr null, double %x, double 2.0
define void @equal_is_not_same(ptr %p, ptr %q, ptr %r, double %x, double %y) {
  %pointers = icmp eq ptr %p, %q
  %null = icmp eq ptr %r, null
  %zero = fcmp oeq double %x, 0.0
  %two = fcmp oeq double %y, 2.0
  %left = and i1 %pointers, %null
  %right = and i1 %zero, %two
  %all = and i1 %left, %right
  br i1 %all, label %then, label %exit
then:
  call void (...) @use(ptr %p, ptr %q, ptr %r, double %x, double %y)
  ret void
exit:
  ret void
}

; A lifetime marker must name its alloca, even on a path that is never taken.
; CHECK-LABEL: @local_is_null(
; CHECK: @llvm.lifetime.start.p0({{.*}}ptr %a)
; CHECK: @llvm.lifetime.start.p0({{.*}}ptr %b)
define void @local_is_null() {
  %a = alloca i32
  %b = alloca i32
  %left = icmp eq ptr %a, null
  br i1 %left, label %first, label %exit
first:
  call void @llvm.lifetime.start.p0(i64 4, ptr %a)
  %right = icmp eq ptr null, %b
  br i1 %right, label %second, label %exit
second:
  call void @llvm.lifetime.start.p0(i64 4, ptr %b)
  call void (...) @use(ptr %a, ptr %b)
  br label %exit
exit:
  ret void
}

declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @use(...)
