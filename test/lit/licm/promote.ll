; A cell stays in a register, and no store is invented.
; RUN: %weft_opt -passes='weft-licm<no-version>,verify<domtree>,verify<loops>' -S %s \
; RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>%t | FileCheck %s
; RUN: FileCheck %s --check-prefix=REMARK < %t

; ++*p
; CHECK-LABEL: @counter(
; CHECK: %promoted.first = load i32, ptr %p
; CHECK: loop:
; CHECK-NOT: ptr %p
; CHECK: exit:
; CHECK: store i32 %v{{.*}}, ptr %p
; REMARK: kept a value behind 'p' in a register, and stored it once
define void @counter(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %old = load i32, ptr %p
  %v = add i32 %old, 1
  store i32 %v, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; ++*p; a[i] = 0
; CHECK-LABEL: @other_writer(
; CHECK: loop:
; CHECK: load i32, ptr %p
; CHECK: store i32 %v, ptr %p
; REMARK: (store-may-alias)
define void @other_writer(ptr %p, ptr %a, i64 %n) {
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

; *p += a[i]
; CHECK-LABEL: @other_reader(
; CHECK: loop:
; CHECK-NOT: load i32, ptr %p
; CHECK: store i32 %v, ptr %p
; CHECK: exit:
; CHECK-NEXT: ret
; REMARK: the read through 'a' may read it; {{.*}} (read-may-alias)
define void @other_reader(ptr %p, ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %a, i64 %i
  %x = load i32, ptr %at
  %old = load i32, ptr %p
  %v = add i32 %old, %x
  store i32 %v, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; if (i & 1) ++*p, where another thread may own *p
; CHECK-LABEL: @conditional(
; CHECK: loop:
; CHECK-NOT: load i32, ptr %p
; CHECK: store i32 %v, ptr %p
; CHECK: exit:
; CHECK-NEXT: ret
; REMARK: (conditional-store)
define void @conditional(ptr align 4 dereferenceable(4) %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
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

; The same, where p may be null.
; CHECK-LABEL: @perhaps_null(
; CHECK: then:
; CHECK-NEXT: load i32, ptr %p
; REMARK: (conditional-access)
define void @perhaps_null(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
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

; ++*p; thrower()
; CHECK-LABEL: @may_throw(
; CHECK: loop:
; CHECK-NOT: load i32, ptr %p
; CHECK: store i32 %v, ptr %p
; CHECK: exit:
; CHECK-NEXT: ret
; REMARK: (conditional-store)
define void @may_throw(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %old = load i32, ptr %p
  %v = add i32 %old, 1
  store i32 %v, ptr %p
  call void @thrower()
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The same on a local, which no handler can see.
; CHECK-LABEL: @local(
; CHECK: exit:
; CHECK-NEXT: store i32 %v, ptr %p
define void @local(i64 %n) {
entry:
  %p = alloca i32
  store i32 0, ptr %p
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %old = load i32, ptr %p
  %v = add i32 %old, 1
  store i32 %v, ptr %p
  call void @thrower()
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; ++*p; *(char *)p = i
; CHECK-LABEL: @two_widths(
; CHECK: loop:
; CHECK: load i32, ptr %p
; CHECK: store i8
; CHECK: exit:
; REMARK: (store-may-alias)
define void @two_widths(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %old = load i32, ptr %p
  %v = add i32 %old, 1
  store i32 %v, ptr %p
  %low = trunc i64 %i to i8
  store i8 %low, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; *(volatile int *)p = *p + 1
; CHECK-LABEL: @volatile(
; CHECK: loop:
; CHECK: load i32
; CHECK: store volatile
; CHECK: exit:
; REMARK: (volatile-or-atomic)
define void @volatile(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %old = load i32, ptr %p
  %v = add i32 %old, 1
  store volatile i32 %v, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

declare void @thrower() memory(none)
