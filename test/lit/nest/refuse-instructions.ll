; for (j ...) for (i ...) a[i][j] = 0;
; Each run adds one thing that the new loops could not move, repeat or leave out.

; DEFINE: %{nest} = %weft_opt -passes=weft-interchange -weft-force -S | FileCheck %s
; RUN: cat %s | %{nest} --check-prefix=MOVED
; RUN: sed 's/;BODY/call i32 @pure() #0/' %s | %{nest} --check-prefix=MOVED

; RUN: sed 's/;BODY/call i32 @pure() nounwind/' %s | %{nest}
; RUN: sed 's/;BODY/call i32 @pure() willreturn/' %s | %{nest}
; RUN: sed 's/;BODY/call i32 @pure() #0 convergent/' %s | %{nest}
; RUN: sed 's/;BODY/call i32 @pure() #0 noduplicate/' %s | %{nest}
; RUN: sed 's/;BODY/call i32 @pure() #0 returns_twice/' %s | %{nest}
; RUN: sed 's/;BODY/call i32 @pure() #0 strictfp/' %s | %{nest}
; RUN: sed 's/;BODY/call i32 @pure() #0 memory(none) [ "tag"() ]/' %s | %{nest}
; RUN: sed 's/;BODY/call i32 asm "", "=r"() #0 memory(none)/' %s | %{nest}
; RUN: sed 's/;BODY/call i32 @counter() #0/' %s | %{nest}
; RUN: sed 's/;BODY/call double @__muldc3(double 1.0) strictfp/' %s | %{nest}
; RUN: sed 's/;BODY/call double @__mulsc3(ptr %a)/' %s | %{nest}
; RUN: sed 's/;BODY/call double @__divdc3(double 1.0)/' %s | %{nest}

; RUN: sed 's/;BODY/alloca i8/' %s | %{nest}
; RUN: sed 's/;BODY/va_arg ptr %list, i32/' %s | %{nest}
; RUN: sed 's/;BODY/freeze <vscale x 2 x i64> poison/' %s | %{nest}
; RUN: sed 's/;BODY/freeze target("opaque") poison/' %s | %{nest}
; RUN: sed 's/;BODY/bitcast <256 x i32> poison to x86_amx/' %s | %{nest}
; RUN: sed 's/;BODY/store {} {}, ptr %at/' %s | %{nest}
; RUN: sed 's/;LAYOUT/target datalayout = "p:128:128:128:64"/' %s | %{nest}

; The loops are entered, repeated or left in another way.
; RUN: sed 's/br label %for.j ;ENTRY/indirectbr ptr %a, [label %for.j]/' %s | %{nest}
; RUN: sed 's/br label %for.j ;ENTRY/br i1 %flag, label %for.j, label %other other: br label %for.j/; s/;START/, [ 1, %other ]/' %s | %{nest}
; RUN: sed 's/br label %latch ;EXIT/br i1 %flag, label %for.i, label %latch/; s/;AGAIN/, [ %i, %for.i ]/' %s | %{nest}

;LAYOUT

; MOVED: weft.fast
; CHECK: define void @f
; CHECK-NOT: weft.fast
define void @f(ptr noalias %a, ptr noalias %list, i1 %flag) {
entry:
  br label %for.j ;ENTRY
for.j:
  %j = phi i64 [ 0, %entry ], [ %j.next, %after.i ] ;START
  br label %for.i
for.i:
  %i = phi i64 [ 0, %for.j ], [ %i.next, %latch ] ;AGAIN
  %at = getelementptr inbounds [128 x double], ptr %a, i64 %i, i64 %j
  store double 0.0, ptr %at
  ;BODY
  br label %latch ;EXIT
latch:
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 100
  br i1 %i.more, label %for.i, label %after.i
after.i:
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, 90
  br i1 %j.more, label %for.j, label %after.j
after.j:
  ret void
}

declare i32 @pure() memory(none)
declare i32 @counter() memory(inaccessiblemem: readwrite)
declare double @__muldc3(double)
declare double @__mulsc3(ptr)
define double @__divdc3(double %x) {
  ret double %x
}

attributes #0 = { nounwind willreturn }
