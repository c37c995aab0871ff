; A link that may fold a multiply-add on @step gives the functions around it the shape that they
; would have had without Weft, since their size and their guards decide what it learns.
; RUN: %weft_opt -passes='weft-resume<link>' -S %s | FileCheck %s 

; The same at the start of a ThinLTO link.
; RUN: %weft_opt -passes='thinlto<O2>' -pass-remarks-missed=weft -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=THIN
; THIN: the link drops the fast versions in 'guarded'{{.*}} depends on 'step'

; What was known of the module is out of date.
; RUN: %weft_opt -passes='require<lcg>,weft-resume<link>' -debug-pass-manager -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=STALE
; STALE: Invalidating analysis: LazyCallGraphAnalysis

; A guard that is made in the link waits for the link's answer too.
; RUN: %weft_opt -passes='weft-defer<link>' -S %s | FileCheck %s --check-prefix=OPEN
; OPEN: !weft.veto =

target triple = "x86_64-unknown-linux-gnu"

@step = global double 0.1

define double @use() {
  %step = load double, ptr @step
  %result = call double @llvm.fmuladd.f64(double %step, double 10.0, double -1.0)
  ret double %result
}

; Nothing is left of the guard, or of the joins behind it.
; CHECK-LABEL: define i64 @guarded(
; CHECK-NEXT:  entry:
; CHECK-NEXT:    %[[SUM:.*]] = add i64 %n, 3
; CHECK-NEXT:    ret i64 %[[SUM]]
define i64 @guarded(ptr %out, i64 %n) {
entry:
  %consent = call i1 @llvm.allow.runtime.check(metadata !"weft.veto")
  %apart = icmp ne ptr %out, @step
  %guard = and i1 %apart, %consent
  br i1 %guard, label %fast, label %original
fast:
  store i64 0, ptr %out
  br label %join
original:
  %one = add i64 %n, 1
  br label %join
join:
  %either = phi i64 [ 0, %fast ], [ %one, %original ]
  %three = add i64 %either, 2
  ret i64 %three
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"EnableSplitLTOUnit", i32 1}
