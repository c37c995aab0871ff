; The pass makes its own preheaders and exits, and leaves alone what has none.
; RUN: %weft_opt -passes='weft-licm,verify<domtree>,verify<loops>' -S %s \
; RUN:   -pass-remarks=weft 2>%t | FileCheck %s
; RUN: FileCheck %s --check-prefix=REMARK < %t

; A header with two outside predecessors, and an exit shared with other code.
; REMARK: inserted a preheader for the loop
; REMARK: gave the loop exit blocks of its own
; CHECK-LABEL: @two_entries(
; CHECK: loop.preheader:
; CHECK-NEXT: phi i32
; CHECK-NEXT: mul i32 %x, %x
; CHECK: exit.loopexit:
define void @two_entries(i1 %c, i1 %d, i32 %x) {
entry:
  br i1 %c, label %loop, label %other
other:
  br i1 %d, label %loop, label %exit
loop:
  %i = phi i32 [ 0, %entry ], [ 1, %other ], [ %next, %loop ]
  %step = mul i32 %x, %x
  %next = add i32 %i, %step
  %more = icmp ult i32 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The edge of a computed goto cannot be split.
; CHECK-LABEL: @computed_goto(
; CHECK: loop:
; CHECK: mul i32 %x, %x
define void @computed_goto(ptr %target, i32 %x) {
entry:
  indirectbr ptr %target, [label %loop, label %exit]
loop:
  %step = mul i32 %x, %x
  call void @use(i32 %step)
  br label %loop
exit:
  ret void
}

; A cycle with two entries is not a loop.
; CHECK-LABEL: @irreducible(
; CHECK: left:
; CHECK-NEXT: mul i32 %x, %x
define void @irreducible(i1 %c, i32 %x) {
entry:
  br i1 %c, label %left, label %right
left:
  %step = mul i32 %x, %x
  call void @use(i32 %step)
  br label %right
right:
  br label %left
}

; An asm goto enters the loop, and an exception leaves it.
; CHECK-LABEL: @unusual_edges(
; CHECK: loop.preheader:
; CHECK-NEXT: mul i32 %x, %x
; CHECK: loop:
; CHECK-NEXT: invoke
; CHECK: landingpad
; CHECK-NEXT: cleanup
; CHECK-NEXT: add i32 %x, 1
define i32 @unusual_edges(i32 %x) personality ptr @__gxx_personality_v0 {
entry:
  callbr void asm "", "!i"() to label %exit [label %loop]
loop:
  %step = mul i32 %x, %x
  %code = add i32 %x, 1
  invoke void @use(i32 %step) to label %loop unwind label %caught
caught:
  %pad = landingpad { ptr, i32 } cleanup
  ret i32 %code
exit:
  ret i32 0
}

; A loop that retries after each exception has no place for a preheader.
; CHECK-LABEL: @entered_by_exception(
; CHECK: retry:
; CHECK-NEXT: landingpad
; CHECK-NEXT: cleanup
; CHECK-NEXT: mul i32 %x, %x
define void @entered_by_exception(i32 %x) personality ptr @__gxx_personality_v0 {
entry:
  invoke void @use(i32 0) to label %exit unwind label %retry
retry:
  %pad = landingpad { ptr, i32 } cleanup
  %square = mul i32 %x, %x
  invoke void @use(i32 %square) to label %exit unwind label %retry
exit:
  ret void
}

; A store in the exit would also run where the loop is skipped.
; CHECK-LABEL: @shared_exit(
; CHECK: loop:
; CHECK: store i32 %i, ptr %p
; CHECK: exit:
; CHECK-NEXT: ret void
define void @shared_exit(ptr %p, ptr %target, i1 %skip) {
entry:
  br i1 %skip, label %exit, label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store i32 %i, ptr %p
  %next = add i32 %i, 1
  indirectbr ptr %target, [label %loop, label %exit]
exit:
  ret void
}

; The exit is the header of another loop, which would compute the value again and again.
; CHECK-LABEL: @exit_into_loop(
; CHECK: %square = mul i32 %i, %i
; CHECK: second:
define void @exit_into_loop(ptr %target) {
entry:
  br label %first
first:
  %i = phi i32 [ 0, %entry ], [ %next, %first ]
  %square = mul i32 %i, %i
  %next = add i32 %i, 1
  indirectbr ptr %target, [label %first, label %second]
second:
  call void @use(i32 %square)
  br label %second
}

; Nothing can go in front of a pad that uses the value.
; CHECK-LABEL: @used_by_pad(
; CHECK: %square = mul i32 %i, %i
; CHECK: cleanuppad within none [i32 %square]
define void @used_by_pad() personality ptr @unknown_personality {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %square = mul i32 %i, %i
  %next = add i32 %i, 1
  invoke void @use(i32 %i) to label %loop unwind label %cleanup
cleanup:
  %pad = cleanuppad within none [i32 %square]
  cleanupret from %pad unwind to caller
}

declare i32 @unknown_personality(...)
declare void @use(i32)
declare i32 @__gxx_personality_v0(...)
