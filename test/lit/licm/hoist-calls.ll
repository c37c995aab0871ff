; A call leaves the loop only if it does nothing but give the same value.
; RUN: %weft_opt -passes='weft-licm,verify<domtree>,verify<loops>' -S %s \
; RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>%t | FileCheck %s
; RUN: FileCheck %s --check-prefix=REMARK < %t
; REMARK: moved the call of 'const_callee' before the loop

; A const function.
; CHECK-LABEL: @const(
; CHECK: %v = call
; CHECK: loop:
define void @const(ptr %a, ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = call i32 @const_callee(ptr %p)
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 %v, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; A pure function whose memory is not written.
; CHECK-LABEL: @reader(
; CHECK: %v = call
; CHECK: loop:
define void @reader(ptr noalias %a, ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = call i32 @reader_callee(ptr %p)
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 %v, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The same, but the store may change what it reads.
; CHECK-LABEL: @disturbed(
; CHECK: loop:
; CHECK: %v = call
define void @disturbed(ptr %a, ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = call i32 @disturbed_callee(ptr %p)
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 %v, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; It may throw.
; CHECK-LABEL: @throwing(
; CHECK: loop:
; CHECK: %v = call
define void @throwing(ptr %a, ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = call i32 @throwing_callee(ptr %p)
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 %v, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; It is convergent.
; CHECK-LABEL: @convergent(
; CHECK: loop:
; CHECK: %v = call
define void @convergent(ptr %a, ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = call i32 @convergent_callee(ptr %p)
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 %v, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; It may observe the rounding mode.
; CHECK-LABEL: @strict(
; CHECK: loop:
; CHECK: %v = call
define void @strict(ptr %a, ptr %p, i64 %n) strictfp {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = call i32 @strict_callee(ptr %p) strictfp
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 %v, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

declare i32 @const_callee(ptr) nounwind willreturn memory(none)
declare i32 @reader_callee(ptr) nounwind willreturn memory(argmem: read)
declare i32 @disturbed_callee(ptr) nounwind willreturn memory(argmem: read)
declare i32 @throwing_callee(ptr) willreturn memory(none)
declare i32 @convergent_callee(ptr) convergent nounwind willreturn memory(none)
declare i32 @strict_callee(ptr) nounwind willreturn memory(none)
