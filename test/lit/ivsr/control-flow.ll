; Unusual ways into, through and out of a loop.
;
; RUN: %weft_opt -passes='weft-ivsr,verify<domtree>,verify<loops>' \
; RUN:   -verify-analysis-invalidation -pass-remarks-output=%t.yaml -S %s \
; RUN:   | FileCheck %s
; RUN: FileCheck --check-prefix=REMARK %s < %t.yaml

target triple = "x86_64-unknown-linux-gnu"

; Both versions unwind to the same pad, and the loop is entered by an invoke.
; CHECK-LABEL: @invokes(
; CHECK: invoke float @divisor()
; CHECK: br i1 %div.exact
; CHECK-COUNT-2: invoke void @use(float
; CHECK: phi i32 [ %i, %loop ], [ %i.else, %loop.else ]
; CHECK-NEXT: landingpad
; REMARK: Name: reciprocal
define i32 @invokes(ptr %a, i32 %n, float %d) personality ptr @personality {
entry:
  %first = invoke float @divisor() to label %loop unwind label %early
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  %x = load volatile float, ptr %a
  %q = fdiv float %x, %d
  invoke void @use(float %q) to label %latch unwind label %pad
latch:
  %i.next = add i32 %i, 1
  %more = load volatile i1, ptr %a
  br i1 %more, label %loop, label %exit
pad:
  %thrown = landingpad { ptr, i32 } cleanup
  ret i32 %i
early:
  %failed = landingpad { ptr, i32 } cleanup
  ret i32 -1
exit:
  ret i32 0
}

; CHECK-LABEL: @two_entries(
; CHECK: loop.preheader:
; CHECK: %div.multiplier =
; CHECK: store atomic i32 %quotient
; REMARK: Name: multiplier
define void @two_entries(ptr %a, i1 %c, i32 %d) {
entry:
  br i1 %c, label %loop, label %other
other:
  br label %loop
loop:
  %x = load atomic i32, ptr %a seq_cst, align 4
  %q = udiv i32 %x, %d
  store atomic i32 %q, ptr %a seq_cst, align 4
  %more = icmp ne i32 %x, 0
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @asm_goto(
; CHECK: %q = udiv i32 %x, %d
; REMARK: Name: no-place-before-loop
define void @asm_goto(ptr %a, i32 %d) {
entry:
  callbr void asm "", "!i"() to label %exit [label %loop]
loop:
  %x = load volatile i32, ptr %a
  %q = udiv i32 %x, %d
  %more = icmp ne i32 %q, 0
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The multiplier is prepared inside an outer loop that has no place before it.
; CHECK-LABEL: @outer_computed_goto(
; CHECK: outer:
; CHECK: %div.multiplier =
; CHECK: loop:
define void @outer_computed_goto(ptr %a, ptr %target, i32 %d) {
entry:
  indirectbr ptr %target, [label %outer, label %exit]
outer:
  br label %loop
loop:
  %x = load volatile i32, ptr %a
  %q = udiv i32 %x, %d
  %more = icmp ne i32 %q, 0
  br i1 %more, label %loop, label %after
after:
  br label %outer
exit:
  ret void
}

; CHECK-LABEL: @entered_by_exception(
; CHECK: %q = udiv i32 %x, %d
define void @entered_by_exception(ptr %a, i32 %d) personality ptr @personality {
entry:
  invoke void @use(float 0.0) to label %exit unwind label %retry
retry:
  %thrown = landingpad { ptr, i32 } cleanup
  %x = load volatile i32, ptr %a
  %q = udiv i32 %x, %d
  store volatile i32 %q, ptr %a
  invoke void @use(float 0.0) to label %exit unwind label %retry
exit:
  ret void
}

; Unlike a landing pad, a funclet cannot be split between two versions.
; CHECK-LABEL: @funclet(
; CHECK-NOT: %div.exact
; CHECK: %q = fdiv float %x, %d
define void @funclet(ptr %a, float %d) personality ptr @__CxxFrameHandler3 {
entry:
  br label %loop
loop:
  %x = load volatile float, ptr %a
  %q = fdiv float %x, %d
  invoke void @use(float %q) to label %latch unwind label %cleanup
latch:
  %more = load volatile i1, ptr %a
  br i1 %more, label %loop, label %exit
cleanup:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
exit:
  ret void
}

; CHECK-LABEL: @irreducible(
; CHECK: %q = udiv i32 %x, %d
define void @irreducible(ptr %a, i1 %c, i32 %d) {
entry:
  br i1 %c, label %left, label %right
left:
  %x = load volatile i32, ptr %a
  %q = udiv i32 %x, %d
  store volatile i32 %q, ptr %a
  br label %right
right:
  br label %left
}

declare float @divisor()
declare void @use(float)
declare i32 @personality(...)
declare i32 @__CxxFrameHandler3(...)

; A copy would have a phi for an edge that it lacks.
; CHECK-LABEL: @dead_entry(
; CHECK: fdiv
; CHECK-NOT: fdiv
; CHECK: {{^[}]}}
define void @dead_entry(ptr %a, float %d) {
entry:
  br label %loop
loop:
  %x = load volatile float, ptr %a
  %q = fdiv float %x, %d
  br label %latch
dead:
  br label %latch
latch:
  %r = phi float [ %q, %loop ], [ 0.0, %dead ]
  store float %r, ptr %a
  %more = load volatile i1, ptr %a
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
