; Values that differ in one detail, and promises that a merged value gives up.
; RUN: %weft_opt -passes=weft-cse -S %s | FileCheck %s

target datalayout = "p1:128:128"

declare void @use(...)
@g = global i32 0
@fixed = constant i32 7

; CHECK-LABEL: @other_member(
; CHECK: @use({ i32, i32 } %a, { i32, i32 } %b)
define void @other_member({ i32, i32 } %s, i32 %x) {
  %a = insertvalue { i32, i32 } %s, i32 %x, 0
  %b = insertvalue { i32, i32 } %s, i32 %x, 1
  call void (...) @use({ i32, i32 } %a, { i32, i32 } %b)
  ret void
}

; CHECK-LABEL: @other_stride(
; CHECK: @use(ptr %a, ptr %b)
define void @other_stride(ptr %p, i64 %i) {
  %a = getelementptr <vscale x 4 x i32>, ptr %p, i64 %i
  %b = getelementptr <vscale x 8 x i32>, ptr %p, i64 %i
  call void (...) @use(ptr %a, ptr %b)
  ret void
}

; The offsets agree modulo 2^64 only.
; CHECK-LABEL: @wide_offset(
; CHECK: @use(ptr addrspace(1) %a, ptr addrspace(1) %b)
define void @wide_offset(ptr addrspace(1) %p) {
  %a = getelementptr i64, ptr addrspace(1) %p, i64 1
  %b = getelementptr i64, ptr addrspace(1) %p, i64 u0x2000000000000001
  call void (...) @use(ptr addrspace(1) %a, ptr addrspace(1) %b)
  ret void
}

; Only the first choice is poison for a NaN.
; CHECK-LABEL: @flagged_test(
; CHECK: @use(i32 %a, i32 %b)
define void @flagged_test(float %x, i32 %m, i32 %n) {
  %less = fcmp nnan olt float %x, 1.0
  %a = select i1 %less, i32 %m, i32 %n
  %more = fcmp uge float %x, 1.0
  %b = select i1 %more, i32 %n, i32 %m
  call void (...) @use(i32 %a, i32 %b)
  ret void
}

; Each pair reaches one address, but the first passes through another on the way.
; CHECK-LABEL: @other_route(
; CHECK-NEXT: %back = getelementptr [4 x i32], ptr %p, i64 -1, i64 5
; CHECK-NEXT: %far = getelementptr [4 x i32], ptr %q, i64 1152921504606846976, i64 1
; CHECK-NEXT: %swapped = getelementptr [1 x i32], ptr %r, i64 %i, i64 %j
; CHECK-NEXT: %ahead = getelementptr i8, ptr %s, i64 %i
; CHECK-NEXT: %chained = getelementptr i8, ptr %ahead, i64 4
; CHECK-NEXT: %typed = getelementptr [1 x [4 x i8]], ptr %t, i64 %i, i64 %j, i64 %i
; CHECK-NEXT: @use(ptr %back, ptr %back, ptr %far, ptr %far, ptr %swapped, ptr %swapped, ptr %chained, ptr %chained, ptr %typed, ptr %typed)
define void @other_route(ptr %p, ptr %q, ptr %r, ptr %s, ptr %t, i64 %i, i64 %j) {
  %back = getelementptr inbounds [4 x i32], ptr %p, i64 -1, i64 5
  %back2 = getelementptr inbounds i32, ptr %p, i64 1
  %far = getelementptr inbounds [4 x i32], ptr %q, i64 u0x1000000000000000, i64 1
  %far2 = getelementptr inbounds i32, ptr %q, i64 1
  %swapped = getelementptr inbounds [1 x i32], ptr %r, i64 %i, i64 %j
  %swapped2 = getelementptr inbounds [1 x i32], ptr %r, i64 %j, i64 %i
  %ahead = getelementptr inbounds i8, ptr %s, i64 %i
  %chained = getelementptr inbounds i8, ptr %ahead, i64 4
  %whole = getelementptr inbounds [1 x i8], ptr %s, i64 %i, i64 2
  %chained2 = getelementptr inbounds i8, ptr %whole, i64 2
  %typed = getelementptr inbounds [1 x [4 x i8]], ptr %t, i64 %i, i64 %j, i64 %i
  %typed2 = getelementptr inbounds [1 x [4 x i8]], ptr %t, i64 %j, i64 %i, i64 %i
  call void (...) @use(ptr %back, ptr %back2, ptr %far, ptr %far2, ptr %swapped, ptr %swapped2, ptr %chained, ptr %chained2, ptr %typed, ptr %typed2)
  ret void
}

; The same with a short negative index, and with equal indices into other types.
; CHECK-LABEL: @other_route_back(
; CHECK-NEXT: %short = getelementptr [4 x i32], ptr %p, i8 -1, i8 5
; CHECK-NEXT: %wide = getelementptr [4 x i32], ptr %q, i64 -1, i64 5
; CHECK-NEXT: @use(ptr %short, ptr %short, ptr %wide, ptr %wide)
define void @other_route_back(ptr %p, ptr %q) {
  %short = getelementptr inbounds [4 x i32], ptr %p, i8 -1, i8 5
  %short2 = getelementptr inbounds i32, ptr %p, i8 1
  %wide = getelementptr inbounds [4 x i32], ptr %q, i64 -1, i64 5
  %wide2 = getelementptr inbounds [1 x i8], ptr %q, i64 -1, i64 5
  call void (...) @use(ptr %short, ptr %short2, ptr %wide, ptr %wide2)
  ret void
}

; The store that stays serves the readers of both.
; CHECK-LABEL: @stored_as_two_types(
; CHECK-NEXT: store i32 %x, ptr %p, align 4{{$}}
; CHECK-NEXT: ret void
define void @stored_as_two_types(ptr %p, i32 %x) {
  store i32 %x, ptr %p, !tbaa !0
  store i32 %x, ptr %p
  ret void
}

; CHECK-LABEL: @atomic_constant(
; CHECK-NEXT: load atomic
; CHECK-NEXT: %used = load atomic
; CHECK-NEXT: ret i32 %used
define i32 @atomic_constant() {
  %unused = load atomic i32, ptr @fixed seq_cst, align 4
  %used = load atomic i32, ptr @fixed seq_cst, align 4
  ret i32 %used
}

; The store between writes the same value, but it also orders other threads' stores.
; CHECK-LABEL: @same_value_released(
; CHECK: ret i32 %b
define i32 @same_value_released(ptr %p, ptr %q) {
  %a = load i32, ptr %p
  store atomic i32 %a, ptr %q seq_cst, align 4
  %b = load i32, ptr %p
  ret i32 %b
}

; CHECK-LABEL: @seen_between(
; CHECK-COUNT-4: store i32 {{[0-3]}}, ptr %p
define void @seen_between(ptr noalias %p, ptr noalias %q) {
  store i32 0, ptr %p
  store atomic i32 9, ptr %q unordered, align 4
  store i32 1, ptr %p
  %v = load volatile i32, ptr %q
  store i32 2, ptr %p
  fence release
  store i32 3, ptr %p
  ret void
}

; CHECK-LABEL: @other_branch(
; CHECK: @use(i32 1)
; CHECK: @use(i32 %x)
define void @other_branch(i32 %x) {
  %same = icmp eq i32 %x, 1
  br i1 %same, label %yes, label %join
yes:
  call void (...) @use(i32 1)
  br label %join
join:
  call void (...) @use(i32 %x)
  ret void
}

; Where null is an address, the object there is not every pointer's.
; CHECK-LABEL: @equal_but_not_the_same(
; CHECK: @use(ptr %p, x86_fp80 %x, i32 %n, i64 %m)
define void @equal_but_not_the_same(ptr %p, x86_fp80 %x, i32 %n, i64 %m) null_pointer_is_valid {
  %null = icmp eq ptr %p, null
  call void @llvm.assume(i1 %null)
  %one = fcmp oeq x86_fp80 %x, 0xK3FFF8000000000000000
  call void @llvm.assume(i1 %one)
  %address = icmp eq i64 %m, ptrtoint (ptr @g to i64)
  call void @llvm.assume(i1 %address)
  call void (...) @use(ptr %p, x86_fp80 %x, i32 %n, i64 %m)
  ret void
}

; h = h - x beside g = x - g, and two steps that differ in their test or in what they read.
; CHECK-LABEL: @other_recurrence(
; CHECK: @use(i32 %h, i32 %g, i1 %c, i1 %d, i32 %u, i32 %v)
define void @other_recurrence(i32 %x, ptr %p, i1 %y, i1 %again) {
entry:
  br label %loop
loop:
  %h = phi i32 [ 7, %entry ], [ %h.next, %loop ]
  %g = phi i32 [ 7, %entry ], [ %g.next, %loop ]
  %c = phi i1 [ true, %entry ], [ %c.next, %loop ]
  %d = phi i1 [ true, %entry ], [ %d.next, %loop ]
  %u = phi i32 [ 1, %entry ], [ %u.next, %loop ]
  %v = phi i32 [ 1, %entry ], [ %v.next, %loop ]
  %h.next = sub i32 %h, %x
  %g.next = sub i32 %x, %g
  %c.next = icmp ult i1 %c, %y
  %d.next = icmp ugt i1 %d, %y
  %u.next = load i32, ptr %p
  call void (...) @use(i32 %h, i32 %g, i1 %c, i1 %d, i32 %u, i32 %v)
  %v.next = load i32, ptr %p
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Comparing a with b succeeds only while h = g is supposed, which then fails.
; CHECK-LABEL: @failed_supposition(
; CHECK: @use(i32 %h, i32 %g)
define void @failed_supposition(i32 %x, i32 %y, i1 %again) {
entry:
  br label %loop
loop:
  %h = phi i32 [ 7, %entry ], [ %h.next, %loop ]
  %g = phi i32 [ 7, %entry ], [ %g.next, %loop ]
  %a = udiv i32 %h, %x
  %b = udiv i32 %g, %y
  %aa = mul i32 %a, %a
  %bb = mul i32 %b, %b
  %h.next = add i32 %aa, 1
  %g.next = add i32 %bb, 1
  call void (...) @use(i32 %h, i32 %g)
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

!0 = !{!1, !1, i64 0}
!1 = !{!"int", !2, i64 0}
!2 = !{!"root"}
