; for (i = 0; i < *length; i++) a[i] = 0;
; Each run changes one thing, for which the guard could not vouch or the loop not be copied.

; DEFINE: %{licm} = %weft_opt -passes='weft-licm<pipeline>' -weft-force -S | FileCheck %s
; RUN: cat %s | %{licm} --check-prefix=COPIED

; The accesses.
; RUN: sed 's/;BODY/store volatile i8 0, ptr %at/' %s | %{licm}
; RUN: sed 's/;BODY/store atomic i8 0, ptr %at unordered, align 1/' %s | %{licm}
; RUN: sed 's/;LATE/store volatile i8 0, ptr %at/' %s | %{licm}
; RUN: sed 's/;LATE/store atomic i8 0, ptr %at release, align 1/' %s | %{licm}
; RUN: sed '/bound = /s/$/, !nontemporal !{i32 1}/' %s | %{licm}
; RUN: sed 's/ptr %a\b/ptr addrspace(1) %a/; s/ptr %at/ptr addrspace(1) %at/' %s | %{licm}
; RUN: sed 's/;BODY/call void @llvm.memset(ptr %at, i8 0, i64 u0x100000000, i1 0)/' %s | %{licm}

; The addresses of the stores.
; RUN: sed 's/index = add i64 %i, 0/index = mul i64 %i, %i/' %s | %{licm}
; RUN: sed 's/index = add i64 %i, 0/index = mul i64 %i, %wide/' %s | %{licm}
; RUN: sed 's/index = add i64 %i, 0/index = add i64 %i, %quotient/' %s | %{licm}
; RUN: sed 's/index = add i64 %i, 0/index = zext i40 %odd to i64/' %s | %{licm}

; An offset that the guard can compute, and those that may trap, be poison or change each time.
; DEFINE: %{offset} = sed 's/index = add i64 %i, 0/index = add i64 %i, %quotient/' %s
; RUN: %{offset} | sed 's/udiv i64 %x, %y/udiv i64 %x, 3/' | %{licm} --check-prefix=COPIED
; RUN: %{offset} | sed 's/udiv i64 %x, %y/udiv i64 %x, 0/' | %{licm}
; RUN: %{offset} | sed 's/udiv i64/sdiv i64/' | %{licm}
; RUN: %{offset} | sed 's/udiv i64/shl i64/' | %{licm}
; RUN: %{offset} | sed 's/udiv i64 %x, %y/freeze i64 %x/' | %{licm}

; The exit test.
; RUN: sed 's/icmp ult/icmp ugt/' %s | %{licm}
; RUN: sed 's/br i1 %coin, label %check, label %check/br i1 %coin, label %check, label %latch/' %s | %{licm}

; The copy.
; RUN: sed 's/;BODY/br i1 %odd.bit, label %up, label %down up: br i1 %odd.bit, label %down, label %on down: br label %up on:/' %s | %{licm}
; RUN: sed 's/;LATE/br i1 %odd.bit, label %up, label %down up: br i1 %odd.bit, label %down, label %on down: br label %up on:/' %s | %{licm}
; RUN: sed '/^define/s/{/strictfp {/' %s | %{licm}
; RUN: sed '/^define/s/{/presplitcoroutine {/' %s | %{licm}
; RUN: sed '/^define/s/{/personality ptr @__CxxFrameHandler3 {/' %s | %{licm}
; RUN: sed 's/;BODY/call void @harmless() noduplicate/' %s | %{licm}
; RUN: sed 's/;END/@label = global ptr blockaddress(@f, %check)/' %s | %{licm}
; RUN: sed 's/;DEAD/dead: br label %latch/' %s | %{licm}
; RUN: sed 's/br label %loop ;BACK/indirectbr ptr null, [label %loop]/' %s | %{licm}

; COPIED: weft.check
; CHECK: define void @f
; CHECK-NOT: weft.check
define void @f(ptr %a, ptr %length, i64 %x, i64 %y) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %j = phi i32 [ 0, %entry ], [ %j.next, %latch ]
  %next = add nuw nsw i64 %i, 1
  %j.next = add i32 %j, 3
  %wide = zext i32 %j to i64
  %odd = trunc i64 %i to i40
  %odd.bit = trunc i64 %x to i1
  %quotient = udiv i64 %x, %y
  %index = add i64 %i, 0
  %at = getelementptr i8, ptr %a, i64 %index
  store i8 0, ptr %at
  ;BODY
  %bound = load i64, ptr %length
  ;LATE
  %coin = trunc i64 %i to i1
  br i1 %coin, label %check, label %check
check:
  %more = icmp ult i64 %next, %bound
  br i1 %more, label %latch, label %exit
latch:
  br label %loop ;BACK
exit:
  ret void
;DEAD
}

declare void @harmless() memory(none) nounwind willreturn
declare i32 @__CxxFrameHandler3(...)
;END
