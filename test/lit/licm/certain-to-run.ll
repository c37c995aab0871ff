; A load that might fault moves only if the first iteration is certain to reach it.
; Each run puts something else in front of it.

; DEFINE: %{licm} = %weft_opt -passes='weft-licm<no-version;no-unswitch>' -S | FileCheck %s
; RUN: cat %s | %{licm} --check-prefix=MOVES
; RUN: sed 's/;BEFORE/load volatile i8, ptr %q/' %s | %{licm}
; RUN: sed 's/;BEFORE/store atomic i8 0, ptr %a unordered, align 1/' %s | %{licm}
; RUN: sed 's/label %wait ;OTHERWISE/label %exit/' %s | %{licm}
; RUN: sed 's/label %wait ;OTHERWISE/label %loop/; s/;EDGE/, [ %i, %head ]/' %s | %{licm}
; RUN: sed 's/ mustprogress//' %s | %{licm}
; RUN: sed 's/label %wait ;OTHERWISE/label %back/' %s | %{licm}

; An inner loop that must end is passed, but not an irreducible cycle around it.
; DEFINE: %{ends} = sed 's/ mustprogress {/ {/; /^back:/{n;s/$/, !llvm.loop !0/}' %s
; RUN: %{ends} | %{licm} --check-prefix=MOVES
; RUN: %{ends} | sed 's/label %wait ;OTHERWISE/label %again/' \
; RUN:   | sed 's/label %body, label %back/label %again, label %back again: indirectbr ptr %q, [label %wait, label %body]/' \
; RUN:   | %{licm}

; MOVES: %v = load
; MOVES: loop:
; CHECK: body:
; CHECK: %v = load
define void @f(ptr noalias %a, ptr %from, ptr %q, i64 %n) mustprogress {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ] ;EDGE
  br label %head
head:
  ;BEFORE
  %at = getelementptr i32, ptr %a, i64 %i
  %x = load i32, ptr %at
  %is.set = icmp ne i32 %x, 0
  br i1 %is.set, label %wait, label %wait ;OTHERWISE
wait:
  %y = load i32, ptr %at
  %less = add i32 %y, -1
  store i32 %less, ptr %at
  %ends = icmp eq i32 %less, 0
  br i1 %ends, label %body, label %back
back:
  br label %wait
body:
  %v = load i32, ptr %from
  store i32 %v, ptr %at
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.mustprogress"}}
