; Invariant arithmetic leaves the loop unless it could fault on a new path.
; RUN: %weft_opt -passes='weft-licm,verify<domtree>,verify<loops>' -S %s \
; RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>%t | FileCheck %s
; RUN: FileCheck %s --check-prefix=REMARK < %t

; a[i] = x * 7
; CHECK-LABEL: @product(
; CHECK: %v = mul nsw i32 %x, 7
; CHECK: loop:
; REMARK: moved a computation before the loop
define void @product(ptr %a, i32 %x, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = mul nsw i32 %x, 7
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 %v, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; a[i] = 100 / x
; CHECK-LABEL: @certain_division(
; CHECK: sdiv
; CHECK: loop:
define void @certain_division(ptr %a, i32 %x, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = sdiv i32 100, %x
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 %v, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; if (i & 1) a[i] = 100 / x
; CHECK-LABEL: @guarded_division(
; CHECK: then:
; CHECK-NEXT: sdiv
define void @guarded_division(ptr %a, i32 %x, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %odd = trunc i64 %i to i1
  br i1 %odd, label %then, label %latch
then:
  %v = sdiv i32 100, %x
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

; may_exit(); a[i] = 100 / x
; CHECK-LABEL: @division_after_call(
; CHECK: call void @may_exit
; CHECK-NEXT: sdiv
define void @division_after_call(ptr %a, i32 %x, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @may_exit()
  %v = sdiv i32 100, %x
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 %v, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; if (i < 8) a[i] = 100 / x
; CHECK-LABEL: @first_iteration(
; CHECK: sdiv
; CHECK: loop:
define void @first_iteration(ptr %a, i32 %x, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %early = icmp ult i64 %i, 8
  br i1 %early, label %then, label %latch
then:
  %v = sdiv i32 100, %x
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

; a[i] = i + x + y, which loses its flags
; CHECK-LABEL: @regrouped(
; CHECK: %invariant = add i32 %x, %y
; CHECK: loop:
; CHECK: add i32 %k, %invariant
define void @regrouped(ptr %a, i32 %x, i32 %y, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %k = trunc i64 %i to i32
  %part = add nsw i32 %k, %x
  %v = add nsw i32 %part, %y
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 %v, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The same in floating point keeps its order.
; CHECK-LABEL: @float_order(
; CHECK: loop:
; CHECK: fadd float %k, %x
; CHECK: fadd float %part, %y
define void @float_order(ptr %a, float %x, float %y, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %k = uitofp i64 %i to float
  %part = fadd float %k, %x
  %v = fadd float %part, %y
  %at = getelementptr i32, ptr %a, i64 %i
  store float %v, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

declare void @may_exit()
