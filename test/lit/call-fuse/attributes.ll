; scale(n, a); scale(n, a);
; Each run marks the callee, its calls or the caller in a way that keeps the loops apart.

; DEFINE: %{fuse} = %weft_opt -passes=weft-call-fuse -weft-force -S | FileCheck %s
; RUN: cat %s | %{fuse} --check-prefix=FUSED

; The callee is compiled otherwise.
; RUN: sed '/^define.*@scale/s/{/"no-builtins" {/' %s | %{fuse}
; RUN: sed '/^define.*@scale/s/{/gc "shadow-stack" {/' %s | %{fuse}
; RUN: sed '/^define.*@scale/s/{/null_pointer_is_valid {/' %s | %{fuse}
; RUN: sed '/^define.*@scale/s/{/sanitize_address {/' %s | %{fuse}
; RUN: sed '/^define.*@scale/s/{/presplitcoroutine {/' %s | %{fuse}
; RUN: sed '/^define.*@twice/s/{/presplitcoroutine {/' %s | %{fuse}

; The call must stay a call.
; RUN: sed 's/;CALL/[ "deopt"() ]/' %s | %{fuse}
; RUN: sed 's/;CALL/convergent/' %s | %{fuse}
; RUN: sed 's/;CALL/noduplicate/' %s | %{fuse}
; RUN: sed 's/;CALL/returns_twice/' %s | %{fuse}
; RUN: sed '/;LAST/s/call/musttail call/' %s | %{fuse}
; RUN: sed 's/ptr %extra/ptr inalloca(i8) %extra/' %s | %{fuse}
; RUN: sed 's/ptr %extra/ptr swifterror %extra/' %s | %{fuse}

; Something on the path means another thing in the caller, or has an effect.
; RUN: sed 's/;BODY/call ptr @llvm.returnaddress(i32 0)/' %s | %{fuse}
; RUN: sed 's/;BODY/alloca i8, i64 %n/' %s | %{fuse}
; RUN: sed 's/;BETWEEN/alloca i8/' %s | %{fuse}
; RUN: sed 's/;BODY/load atomic i8, ptr %a unordered, align 1/' %s | %{fuse}
; RUN: sed 's/;BODY/call void @pure() nounwind/' %s | %{fuse}
; RUN: sed 's/;BODY/call void @pure() willreturn/' %s | %{fuse}
; RUN: sed 's/;BODY/call void @pure() memory(none) nounwind willreturn [ "tag"() ]/' %s | %{fuse}

; The callee ends in a call that must take over its frame.
; DEFINE: %{last} = call void @pure(i64 %n, ptr %a, ptr %extra) memory(none) nounwind willreturn
; RUN: sed 's/^exit:/& tail %{last}/' %s | %{fuse} --check-prefix=FUSED
; RUN: sed 's/^exit:/& musttail %{last}/' %s | %{fuse}

target triple = "x86_64-unknown-linux-gnu"

define void @scale(i64 %n, ptr %a, ptr %extra) sspstrong {
entry:
  ;BODY
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  %old = load float, ptr %at
  %new = fmul float %old, 3.0
  store float %new, ptr %at
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; The caller takes over what the callee needs.
; FUSED: Function Attrs: sspstrong
; FUSED: Function Attrs: sspstrong
; FUSED-NEXT: define void @twice
; FUSED: weft.chain
; CHECK: define void @twice
; CHECK-NOT: weft.chain
define void @twice(i64 %n, ptr %a, ptr %extra) ssp {
  call void @scale(i64 %n, ptr %a, ptr %extra) ;CALL
  ;BETWEEN
  call void @scale(i64 %n, ptr %a, ptr %extra) ;CALL;LAST
  ret void
}

declare void @pure() memory(none)
