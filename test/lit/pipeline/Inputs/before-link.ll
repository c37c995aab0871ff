; Marks a module as one that goes to a link, and holds what C cannot say.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@by_freeze = external global i64

define double @use_by_freeze() {
  %address = freeze ptr @by_freeze
  %value = load i64, ptr %address
  %factor = sitofp i64 %value to double
  %result = call double @llvm.fmuladd.f64(double %factor, double 0.1, double -1.0)
  ret double %result
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"EnableSplitLTOUnit", i32 1}
