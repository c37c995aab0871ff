; RUN: %weft_opt -passes='weft-cse,verify<domtree>,verify<memoryssa>' -verify-analysis-invalidation -S %s | FileCheck %s

; x = c ? a : b; y = c ? a : b; z = c ? b : a;

; CHECK-LABEL: @join(
; CHECK: @use(i32 %x, i32 %x, i32 %z)
define void @join(i1 %c, i32 %a, i32 %b) {
entry:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %x = phi i32 [ %a, %then ], [ %b, %entry ]
  %y = phi i32 [ %b, %entry ], [ %a, %then ]
  %z = phi i32 [ %b, %then ], [ %a, %entry ]
  call void (...) @use(i32 %x, i32 %y, i32 %z)
  ret void
}

; Only the first is poison for a NaN.
; CHECK-LABEL: @flagged(
; CHECK: %x = phi float
; CHECK-NEXT: @use(float %x, float %x)
define void @flagged(i1 %c, float %a, float %b) {
entry:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %x = phi nnan float [ %a, %then ], [ %b, %entry ]
  %y = phi float [ %a, %then ], [ %b, %entry ]
  call void (...) @use(float %x, float %y)
  ret void
}

declare void @use(...)
