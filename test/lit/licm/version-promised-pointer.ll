; for (i = 0; i < **holder; i++) a[i] = 0;
; The store may replace the pointer before the loop first loads it. What the load promises then
; says nothing of the pointer that a guard would find.

; DEFINE: %{licm} = %weft_opt -passes='weft-licm<pipeline>' -weft-force -S | FileCheck %s
; RUN: cat %s | %{licm}
; RUN: sed 's/i64, ptr %length/i64, ptr %holder/' %s | %{licm} --check-prefix=COPIED

; Nor is an address that the loop picks judged in front of it.
; RUN: sed 's/i64, ptr %length/i64, ptr %either/' %s | %{licm}

@one = global i64 1, align 8
@other = global i64 2, align 8

; COPIED: weft.check
; CHECK: define void @f
; CHECK-NOT: weft.check
define void @f(ptr %a, ptr %holder) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, ptr %a, i64 %i
  store i8 0, ptr %at
  %length = load ptr, ptr %holder, align 8, !dereferenceable !0, !align !0
  %none = icmp eq ptr %length, %a
  %either = select i1 %none, ptr @one, ptr @other
  %bound = load i64, ptr %length, align 8
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %bound
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

!0 = !{i64 8}
