; An array escapes through any kind of constant that holds its address.
; RUN: %weft_opt -passes=weft-soa -pass-remarks-missed=weft-soa -S %s 2>&1 | FileCheck %s
target datalayout = "e-m:o-i64:64-i128:128-n32:64-S128"

%Body = type { double, double, double, double }

; CHECK: (struct-array-visible)
; CHECK: @bodies = internal global [10000 x %Body]
@bodies = internal global [10000 x %Body] zeroinitializer
@shared = global ptr ptrauth (ptr @bodies, i32 2, i64 7)

define void @clear(i64 %n) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %mass = getelementptr inbounds %Body, ptr @bodies, i64 %i
  store double 0.0, ptr %mass
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop

exit:
  ret void
}
