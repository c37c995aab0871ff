; Calls that touch no memory, or only read it, and are still not the same.
; RUN: %weft_opt -passes=weft-cse -S %s | FileCheck %s

declare void @use(...)
declare ptr @pure(ptr) memory(none) nounwind willreturn
declare ptr @reader(ptr) memory(argmem: read) nounwind willreturn

; CHECK-LABEL: @plain(
; CHECK: @use(ptr %a, ptr %a)
define void @plain(ptr %p) {
  %a = call ptr @pure(ptr %p)
  %b = call ptr @pure(ptr %p)
  call void (...) @use(ptr %a, ptr %b)
  ret void
}

; CHECK-LABEL: @marked(
; CHECK: @use(ptr %a, ptr %b, ptr %c, ptr %d, ptr %e, ptr %f, i32 %g, i32 %h)
define void @marked(ptr %p) {
  %a = call noalias ptr @pure(ptr %p)
  %b = call noalias ptr @pure(ptr %p)
  %c = call ptr @pure(ptr %p) returns_twice
  %d = call ptr @pure(ptr %p) returns_twice
  %e = call ptr @pure(ptr %p) memory(none) [ "first"(i32 0) ]
  %f = call ptr @pure(ptr %p) memory(none) [ "second"(i32 0) ]
  %g = call i32 asm sideeffect "", "=r"() memory(none)
  %h = call i32 asm sideeffect "", "=r"() memory(none)
  call void (...) @use(ptr %a, ptr %b, ptr %c, ptr %d, ptr %e, ptr %f, i32 %g, i32 %h)
  ret void
}

; CHECK-LABEL: @must_be_last(
; CHECK: %b = musttail call
define ptr @must_be_last(ptr %p) {
  %a = call ptr @pure(ptr %p)
  call void (...) @use(ptr %a)
  %b = musttail call ptr @pure(ptr %p)
  ret ptr %b
}

; CHECK-LABEL: @other_convention(
; CHECK: @use(ptr %a, ptr %b)
define void @other_convention(ptr %p) {
  %a = call ptr @pure(ptr inreg %p)
  %b = call ptr @pure(ptr %p)
  call void (...) @use(ptr %a, ptr %b)
  ret void
}

; Another thread's store to *p may become visible.
; CHECK-LABEL: @synchronized(
; CHECK: @use(ptr %a, ptr %b)
define void @synchronized(ptr %p, ptr noalias %flag) {
  %a = call ptr @reader(ptr %p)
  %seen = load atomic i32, ptr %flag acquire, align 4
  %b = call ptr @reader(ptr %p)
  call void (...) @use(ptr %a, ptr %b)
  ret void
}

; The scope parts the store from the call of the same iteration only.
; CHECK-LABEL: @scope_of_one_iteration(
; CHECK: @use(ptr %a, ptr %b)
define void @scope_of_one_iteration(ptr %p, ptr %q, i1 %again) {
entry:
  %a = call ptr @reader(ptr %p)
  br label %loop
loop:
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %b = call ptr @reader(ptr %p), !noalias !0
  store ptr %b, ptr %q, !alias.scope !0
  br i1 %again, label %loop, label %exit
exit:
  call void (...) @use(ptr %a, ptr %b) memory(none)
  ret void
}

; Each may raise an exception.
; CHECK-LABEL: @strict(
; CHECK: @use(double %a)
define void @strict() strictfp {
  %a = call double @sqrt(double 4.0) strictfp
  call void (...) @use(double %a) strictfp
  ret void
}
declare double @sqrt(double)

; Folding it would lose the division by zero.
; CHECK-LABEL: @strict_constant(
; CHECK: ret double %a
define double @strict_constant() strictfp {
  %a = call double @llvm.experimental.constrained.fdiv.f64(double 1.0, double 0.0, metadata !"round.tonearest", metadata !"fpexcept.maytrap") strictfp
  ret double %a
}

; Each token names a coroutine of its own.
; CHECK-LABEL: @tokens(
; CHECK: @llvm.coro.alloc(token %a)
; CHECK: @llvm.coro.alloc(token %b)
define void @tokens() {
  %a = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %b = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %first = call i1 @llvm.coro.alloc(token %a)
  %second = call i1 @llvm.coro.alloc(token %b)
  call void (...) @use(i1 %first, i1 %second)
  ret void
}

; Catching runs a copy constructor, and leaving the handler a destructor.
; CHECK-LABEL: @caught(
; CHECK: @use(ptr %a, ptr %b)
define void @caught(ptr %p) personality ptr @__CxxFrameHandler3 {
  %a = call ptr @reader(ptr %p)
  invoke void (...) @use() memory(none) to label %exit unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %pad = catchpad within %switch [ptr null, i32 64, ptr null]
  catchret from %pad to label %after
after:
  %b = call ptr @reader(ptr %p)
  call void (...) @use(ptr %a, ptr %b)
  br label %exit
exit:
  ret void
}
declare i32 @__CxxFrameHandler3(...)

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
