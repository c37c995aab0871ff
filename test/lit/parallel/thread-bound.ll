; for (i ...) a[i] = f(a[i]);
; Each run puts in a call whose result may depend on the thread, or on the piece of the loop.

; DEFINE: %{nest} = %weft_opt -passes=weft-nest -weft-parallel -weft-force -S
; RUN: cat %s | %{nest} | FileCheck %s --check-prefix=SHARED
; RUN: sed 's/@cbrt(double %x)/@atof(ptr @text)/' %s | %{nest} | FileCheck %s
; RUN: sed 's/call double @cbrt(double %x)/call i32 @toascii(i32 1)/; s/double %new/i32 %new/' %s | %{nest} | FileCheck %s
; RUN: sed 's/@cbrt(double %x)/@llvm.sin.f64(double %x)/' %s | %{nest} -vector-library=SVML | FileCheck %s
; RUN: sed 's/@cbrt(double %x)/@cbrt(double %x) #1/' %s | %{nest} | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

@text = constant [2 x i8] c"1\00"
@own = thread_local global [4096 x double] zeroinitializer

; Every thread works on the caller's array.
; SHARED: store ptr @own
; SHARED: define internal void @f.weft.parallel
; SHARED-NOT: @own
; CHECK: define void @f
; CHECK-NOT: weft.parallel
define void @f(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds double, ptr @own, i64 %i
  %x = load double, ptr %at
  %new = call double @cbrt(double %x)
  store double %new, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

declare double @cbrt(double) #0
declare double @atof(ptr) #0
declare i32 @toascii(i32) #0
declare <2 x double> @cbrt2(<2 x double>)

attributes #0 = { memory(none) nounwind willreturn }
attributes #1 = { "vector-function-abi-variant"="_ZGV_LLVM_N2v_cbrt(cbrt2)" }
