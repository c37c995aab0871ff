; A loop is versioned only if a guard can safely prove what the copy assumes.
; RUN: %weft_opt -passes='weft-licm<pipeline>,verify<domtree>,verify<loops>' -S %s -weft-force \
; RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>%t | FileCheck %s
; RUN: FileCheck %s --check-prefix=REMARK < %t

; for (i = 0; i < *p; i++) a[i] = 0
; CHECK-LABEL: @bound(
; CHECK: load i64, ptr %p
; CHECK: weft.check:
; CHECK: loop.fast:
; CHECK-NOT: load
; CHECK: loop:
; CHECK: load i64, ptr %p
; REMARK: made a version of the loop that keeps a value behind 'p' in registers
define void @bound(ptr %a, ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, ptr %a, i64 %i
  store i8 0, ptr %at
  %length = load i64, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %length
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; q = *p; a[i] = 0; i < *q
; CHECK-LABEL: @followed_first(
; CHECK: loop.fast:
; CHECK-NOT: load
; CHECK: loop:
define void @followed_first(ptr %a, ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %q = load ptr, ptr %p
  %at = getelementptr i8, ptr %a, i64 %i
  store i8 0, ptr %at
  %length = load i64, ptr %q
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %length
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; a[i] = 0; q = *p; i < *q. Before the store, *p may be a wild pointer.
; CHECK-LABEL: @followed_later(
; CHECK-NOT: weft.check
define void @followed_later(ptr %a, ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, ptr %a, i64 %i
  store i8 0, ptr %at
  %q = load ptr, ptr %p
  %length = load i64, ptr %q
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %length
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The same, although the pointer that the loop reads is promised to be valid.
; CHECK-LABEL: @valid_only_later(
; CHECK-NOT: weft.check
define void @valid_only_later(ptr %a, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, ptr %a, i64 %i
  store i8 0, ptr %at
  %q = load ptr, ptr %p, !dereferenceable !{i64 8}, !align !{i64 8}, !noundef !{}
  %length = load i64, ptr %q
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %length
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; a[i + n / *p] = 0. What the guard reads may be stale, and so be zero after all.
; CHECK-LABEL: @nonzero_only_later(
; CHECK-NOT: weft.check
define void @nonzero_only_later(ptr %a, ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, ptr %a, i64 %i
  store i8 1, ptr %at
  %parts = load i64, ptr %p, !range !{i64 1, i64 100}, !noundef !{}
  %share = udiv i64 %n, %parts
  %far = getelementptr i8, ptr %at, i64 %share
  store i8 0, ptr %far
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; if (i & 1) a[i] = *p, where p may be null
; CHECK-LABEL: @guarded_load(
; CHECK-NOT: weft.check
define void @guarded_load(ptr %a, ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i8, ptr %a, i64 %i
  store i8 0, ptr %at
  %odd = trunc i64 %i to i1
  br i1 %odd, label %then, label %latch
then:
  %x = load i8, ptr %p
  store i8 %x, ptr %at
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; *a[i] = 0 has no footprint.
; CHECK-LABEL: @wild_store(
; CHECK-NOT: weft.check
; REMARK: a value behind 'p' is read inside the loop: the store through {{.*}} (store-may-alias)
define void @wild_store(ptr %a, ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %slot = getelementptr ptr, ptr %a, i64 %i
  %at = load ptr, ptr %slot
  store i8 0, ptr %at
  %length = load i64, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %length
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; i < i * *p gives no count.
; CHECK-LABEL: @unknown_count(
; CHECK-NOT: weft.check
define void @unknown_count(ptr %a, ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, ptr %a, i64 %i
  store i8 0, ptr %at
  %length = load i64, ptr %p
  %square = mul i64 %i, %length
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %square
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; A volatile store.
; CHECK-LABEL: @ordered(
; CHECK-NOT: weft.check
define void @ordered(ptr %a, ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, ptr %a, i64 %i
  store volatile i8 0, ptr %at
  %length = load i64, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %length
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; A call that may write anything.
; CHECK-LABEL: @opaque_call(
; CHECK-NOT: weft.check
define void @opaque_call(ptr %a, ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, ptr %a, i64 %i
  store i8 0, ptr %at
  %length = load i64, ptr %p
  call void @other()
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %length
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; ++*p; a[i] = 0
; CHECK-LABEL: @accumulator(
; CHECK: %promoted.first = load i32, ptr %p
; CHECK: loop.fast:
; CHECK-NOT: ptr %p
; CHECK: loop:
; CHECK: store i32 %v, ptr %p
; CHECK: store i32 %v.fast, ptr %p
define void @accumulator(ptr %a, ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %old = load i32, ptr %p
  %v = add i32 %old, 1
  store i32 %v, ptr %p
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 0, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; if (i & 1) ++*p must not be stored after the loop.
; CHECK-LABEL: @conditional_accumulator(
; CHECK-NOT: weft.check
define void @conditional_accumulator(ptr %a, ptr align 4 dereferenceable(4) %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 0, ptr %at
  %odd = trunc i64 %i to i1
  br i1 %odd, label %then, label %latch
then:
  %old = load i32, ptr %p
  %v = add i32 %old, 1
  store i32 %v, ptr %p
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; (*p)[i] = 0, after -O3 has moved the reload to the end.
; CHECK-LABEL: @carried_reload(
; CHECK: loop.fast:
; CHECK-NOT: phi ptr
; CHECK-NOT: load
; CHECK: loop:
define void @carried_reload(ptr %p, i64 %n) {
entry:
  %first = load ptr, ptr %p
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %base = phi ptr [ %first, %entry ], [ %again, %loop ]
  %at = getelementptr i8, ptr %base, i64 %i
  store i8 0, ptr %at
  %again = load ptr, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The first pointer does not come from *p.
; CHECK-LABEL: @carried_stranger(
; CHECK-NOT: weft.check
define void @carried_stranger(ptr %a, ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %base = phi ptr [ %a, %entry ], [ %again, %loop ]
  %at = getelementptr i8, ptr %base, i64 %i
  store i8 0, ptr %at
  %again = load ptr, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; Equal addresses that were made in the same way may still belong to different objects.
; CHECK-LABEL: @carried_cast(
; CHECK-NOT: weft.check
define void @carried_cast(i64 %address, ptr %p, i64 %n) {
entry:
  %first = inttoptr i64 %address to ptr
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %base = phi ptr [ %first, %entry ], [ %again, %loop ]
  %at = getelementptr i8, ptr %base, i64 %i
  store i8 0, ptr %at
  %bits = load i64, ptr %p
  %again = inttoptr i64 %bits to ptr
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

declare void @other()
