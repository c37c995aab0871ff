; LLVM asks what the first iteration does through the preheader, which this
; loop lacks.
; RUN: %weft_opt -passes=weft-soa -weft-force -S %s | FileCheck %s
; CHECK: loop.preheader:

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%Body = type { double, double }
@bodies = internal global [10000 x %Body] zeroinitializer

define void @grow(i1 %skip, i64 %n) {
entry:
  br i1 %skip, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %more = icmp ult i64 %i, %n
  br i1 %more, label %body, label %exit
body:
  %at = getelementptr inbounds %Body, ptr @bodies, i64 %i
  %mass = load double, ptr %at
  %twice = fadd double %mass, %mass
  store double %twice, ptr %at
  %next = add nuw nsw i64 %i, 1
  br label %loop
exit:
  ret void
}
