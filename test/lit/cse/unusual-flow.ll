; RUN: %weft_opt -passes='weft-cse,verify<domtree>,verify<memoryssa>' -verify-analysis-invalidation -S %s | FileCheck %s

; Arithmetic is reused across any edge, and loads only where no edge hides a write.

; CHECK-LABEL: @invokes(
; CHECK-COUNT-2: invoke i32 @constant
; CHECK: landingpad
; CHECK: ret i32 %sum{{$}}
define i32 @invokes(i32 %a) personality ptr @personality {
  %sum = add i32 %a, 1
  %first = invoke i32 @constant() to label %next unwind label %handler
next:
  %second = invoke i32 @constant() to label %exit unwind label %handler
exit:
  %total = add i32 %second, %sum
  ret i32 %total
handler:
  %exception = landingpad { ptr, i32 } cleanup
  %sum2 = add i32 %a, 1
  ret i32 %sum2
}

; CHECK-LABEL: @asm_goto(
; CHECK: ret i32 %value
define i32 @asm_goto(ptr %p) {
  store i32 1, ptr %p
  callbr void asm sideeffect "", "!i,~{memory}"() to label %exit [label %jumped]
jumped:
  %value = load i32, ptr %p
  ret i32 %value
exit:
  ret i32 0
}

; CHECK-LABEL: @irreducible(
; CHECK: %sum = add i32 1, %changed
; CHECK: %self = add i32 %self, 0
define i32 @irreducible(ptr noalias %p, ptr %q, i1 %c, i1 %d) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  br i1 %c, label %left, label %right
left:
  %kept = load i32, ptr %p
  %changed = load i32, ptr %q
  %sum = add i32 %kept, %changed
  br i1 %d, label %right, label %exit
right:
  store i32 3, ptr %q
  br label %left
exit:
  ret i32 %sum
unreachable:
  %self = add i32 %self, 0
  br label %unreachable
}

declare i32 @constant() memory(none)
declare i32 @personality(...)
