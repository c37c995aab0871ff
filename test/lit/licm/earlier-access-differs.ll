; A conditional load moves if the same bytes were accessed just before the loop.
; Each run spoils that in one way.

; DEFINE: %{licm} = %weft_opt -passes='weft-licm<no-version;no-unswitch>' -S | FileCheck %s
; RUN: cat %s | %{licm} --check-prefix=MOVES
; RUN: sed 's/old = load i32/old = load i16/' %s | %{licm}
; RUN: sed '/old = /s/align 4/align 1/' %s | %{licm}
; RUN: sed 's/;BETWEEN/fence release/' %s | %{licm}
; RUN: sed 's/;BETWEEN/store volatile i8 0, ptr %a/' %s | %{licm}
; RUN: sed '/first = /s/inbounds//' %s | %{licm}
; RUN: sed '/first = /s/i8, .*/[4 x i32], ptr %from, i64 -1, i64 5/' %s | %{licm}
; RUN: sed '/first = /s/i8, .*/nuw i8, ptr %from, i64 -4/; /again = /s/4$/-4/' %s | %{licm}
; RUN: sed '/^define/s/{/sanitize_address {/' %s | %{licm}
; RUN: sed '/^define/s/{/sanitize_hwaddress {/' %s | %{licm}
; RUN: sed '/^define/s/{/sanitize_thread {/' %s | %{licm}

; MOVES: %v = load
; MOVES: loop:
; CHECK: body:
; CHECK: %v = load
define void @f(ptr noalias %a, ptr %from, i64 %n) {
entry:
  %first = getelementptr inbounds i8, ptr %from, i64 4
  %again = getelementptr inbounds i8, ptr %from, i64 4
  %old = load i32, ptr %first, align 4
  ;BETWEEN
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i32, ptr %a, i64 %i
  %x = load i32, ptr %at
  %is.set = icmp ne i32 %x, 0
  br i1 %is.set, label %body, label %latch
body:
  %v = load i32, ptr %again, align 4
  store i32 %v, ptr %at
  br label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
