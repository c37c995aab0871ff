; for (i ...) { if (state) note(); a[i] *= 3; state = 0; }, called twice.
; Only if later iterations get a value that passes is the first one's flag all there is to test.

; DEFINE: %{fuse} = %weft_opt -passes=weft-call-fuse -weft-force -S | FileCheck %s
; RUN: cat %s | %{fuse} --check-prefix=FUSED
; RUN: sed '/phi i32/s/ 0,/ 1,/' %s | %{fuse}
; RUN: sed 's/icmp eq i32/icmp ne i32/' %s | %{fuse}

target triple = "x86_64-unknown-linux-gnu"

define void @scale(i64 %n, ptr %a, i32 %flag) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %state = phi i32 [ %flag, %entry ], [ 0, %latch ]
  %quiet = icmp eq i32 %state, 0
  br i1 %quiet, label %latch, label %tell
tell:
  call void @note()
  br label %latch
latch:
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

; FUSED: weft.chain
; CHECK: define void @twice
; CHECK-NOT: weft.chain
define void @twice(i64 %n, ptr %a, i32 %flag) {
  call void @scale(i64 %n, ptr %a, i32 %flag)
  call void @scale(i64 %n, ptr %a, i32 %flag)
  ret void
}

declare void @note()
