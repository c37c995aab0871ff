; A pointer may be promised to be valid only where the source makes it. The guard cannot read
; through it any sooner. Each run puts such a read into a loop whose store may change anything.

; DEFINE: %{nest} = %lift -passes=weft-nest -disable-output 2>&1 | FileCheck %s
; CHECK: (reloaded-under-condition)
; PLAIN: rebuilt

; The promise on the load of a reference holds only if the test on data passes.
; RUN: sed 's/;SOMETIMES/%offset = load i64, ptr %holder, align 8/' %s | %{nest} --check-prefix=PLAIN
; RUN: sed 's/;SOMETIMES/%ref = load ptr, ptr %holder, align 8, !dereferenceable !0, !align !0 %offset = load i64, ptr %ref, align 8/' %s \
; RUN:   | %{nest}

; The address is always valid, but the call that gives it takes a value that is read with a risk.
; DEFINE: %{passed} = sed 's/;ALWAYS/%key = load i64, ptr %cell %ref = call ptr @pass(ptr %holder, i64 KEY) %offset = load i64, ptr %ref, align 8/' %s
; RUN: %{passed} | sed 's/KEY/0/' | %{nest} --check-prefix=PLAIN
; RUN: %{passed} | sed 's/KEY/%key/' | %{nest}

; Either address is valid, but the test that picks one may be poison where the source skips it.
; RUN: sed 's/;SOMETIMES/%double = shl nsw i64 %n, 1 %low = icmp slt i64 %double, 9 %ref = select i1 %low, ptr %holder, ptr @other %offset = load i64, ptr %ref, align 8/' %s \
; RUN:   | %{nest}

@other = global i64 0, align 8

define void @f(ptr %a, ptr noalias %b, ptr align 8 dereferenceable(8) %holder, ptr %cell, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  ;ALWAYS
  %b.i = getelementptr i1, ptr %b, i64 %i
  %passes = load i1, ptr %b.i
  br i1 %passes, label %side, label %latch
side:
  ;SOMETIMES
  %index = add i64 %i, %offset
  %at = getelementptr i8, ptr %a, i64 %index
  store i8 0, ptr %at
  br label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp slt i64 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

declare ptr @pass(ptr returned, i64) memory(none) speculatable nounwind willreturn

!0 = !{i64 8}
