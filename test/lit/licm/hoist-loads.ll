; A load leaves the loop if nothing may change it and it cannot fault.
; RUN: %weft_opt -passes='weft-licm<no-version>,verify<domtree>,verify<loops>' -S %s \
; RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>%t | FileCheck %s
; RUN: FileCheck %s --check-prefix=REMARK < %t

; a[i] = *p, with a restrict
; CHECK-LABEL: @apart(
; CHECK: %v = load
; CHECK: loop:
; REMARK: moved the read of a value behind 'p' before the loop
define void @apart(ptr noalias %a, ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load i32, ptr %p
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 %v, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The same without restrict.
; CHECK-LABEL: @may_alias(
; CHECK: loop:
; CHECK: %v = load
; REMARK: a value behind 'p' is read inside the loop: the store through 'a' may change it; {{.*}}'restrict' (store-may-alias)
define void @may_alias(ptr %a, ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load i32, ptr %p
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 %v, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; if (i & 1) a[i] = *p
; CHECK-LABEL: @guarded(
; CHECK: loop:
; CHECK: %v = load
; REMARK: (conditional-access)
define void @guarded(ptr noalias %a, ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %odd = trunc i64 %i to i1
  br i1 %odd, label %then, label %latch
then:
  %v = load i32, ptr %p
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 %v, ptr %at
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The same through a reference. The value may now be undefined.
; CHECK-LABEL: @guarded_but_valid(
; CHECK: %v = load i32, ptr %p, align 4{{$}}
; CHECK: loop:
define void @guarded_but_valid(ptr noalias %a, ptr align 4 dereferenceable(4) %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %odd = trunc i64 %i to i1
  br i1 %odd, label %then, label %latch
then:
  %v = load i32, ptr %p, !noundef !{}
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 %v, ptr %at
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The same just after another read of *p.
; CHECK-LABEL: @read_before(
; CHECK: %v = load
; CHECK: loop:
define void @read_before(ptr noalias %a, ptr %p, i64 %n) {
entry:
  %seen = load i32, ptr %p
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %odd = trunc i64 %i to i1
  br i1 %odd, label %then, label %latch
then:
  %v = load i32, ptr %p
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 %v, ptr %at
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; A call after that read may have freed it.
; CHECK-LABEL: @perhaps_freed(
; CHECK: loop:
; CHECK: %v = load
; REMARK: (conditional-access)
define void @perhaps_freed(ptr noalias %a, ptr %p, i64 %n) {
entry:
  %seen = load i32, ptr %p
  call void @other()
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %odd = trunc i64 %i to i1
  br i1 %odd, label %then, label %latch
then:
  %v = load i32, ptr %p
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 %v, ptr %at
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; a[i] = *(volatile int *)p
; CHECK-LABEL: @volatile(
; CHECK: loop:
; CHECK: %v = load
define void @volatile(ptr noalias %a, ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load volatile i32, ptr %p
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 %v, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; a[i] = atomic_load_explicit(p, memory_order_relaxed)
; CHECK-LABEL: @atomic(
; CHECK: loop:
; CHECK: %v = load
define void @atomic(ptr noalias %a, ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load atomic i32, ptr %p monotonic, align 4
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 %v, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; a[i] = *p; atomic_thread_fence(memory_order_acquire)
; CHECK-LABEL: @fenced(
; CHECK: loop:
; CHECK: %v = load
; REMARK: (volatile-or-atomic)
define void @fenced(ptr noalias %a, ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load i32, ptr %p
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 %v, ptr %at
  fence acquire
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; restrict of an inlined function that holds the loop
; CHECK-LABEL: @lasting_scope(
; CHECK: %v = load
; CHECK: loop:
define void @lasting_scope(ptr %a, ptr %p, i64 %n) {
entry:
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load i32, ptr %p, !alias.scope !0
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 %v, ptr %at, !noalias !0
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; restrict of an inlined function that the loop calls
; CHECK-LABEL: @iteration_scope(
; CHECK: loop:
; CHECK: %v = load
; REMARK: (store-may-alias)
define void @iteration_scope(ptr %a, ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %v = load i32, ptr %p, !alias.scope !0
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 %v, ptr %at, !noalias !0
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

declare void @other()

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
