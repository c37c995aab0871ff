; What is known on entry to a loop is not applied to a bound that the loop computes.

; DEFINE: %{peel} = %weft_opt -passes='weft-peel<first=1>' -pass-remarks=weft -disable-output 2>&1 | FileCheck %s
; RUN: cat %s | %{peel} --implicit-check-not=frees
; RUN: sed 's/zext i8 %inside/zext i8 %outside/' %s | %{peel} --check-prefixes=CHECK,FIXED

; CHECK: peeled the
; FIXED-SAME: frees the rest of 1 test
define void @f(i32 %n, i8 %outside) {
entry:
  %large = icmp sgt i32 %n, 300
  br i1 %large, label %loop, label %exit
loop:
  %i = phi i32 [ %n, %entry ], [ %next, %loop ]
  %inside = call i8 @get()
  %wide = zext i8 %inside to i32
  %bound = call i32 @llvm.smax.i32(i32 %n, i32 %wide)
  %past = icmp sgt i32 %i, %bound
  %more = call i1 @use(i1 %past)
  %next = add nsw i32 %i, 1
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

declare i8 @get()
declare i1 @use(i1)
