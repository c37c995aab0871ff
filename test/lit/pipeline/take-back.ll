; A link that may fold a multiply-add on @step gives the functions around it the shape that they
; would have had without Weft, since their size and their guards decide what it learns.
; RUN: %weft_opt -passes='weft-resume<link>' -S %s | FileCheck %s --implicit-check-not=weft-not-vectorized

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

; A held loop is vectorized as the flags of its own file have it.
; CHECK-LABEL: define void @interleaved(
; CHECK-COUNT-2: store <2 x double>
define void @interleaved(ptr noalias %out, i64 %n) #0 {
entry:
  store double 0.1, ptr @step
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds double, ptr %out, i64 %i
  store double 0.1, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: define void @not_interleaved(
; CHECK:     store <2 x double>
; CHECK-NOT: store <2 x double>
define void @not_interleaved(ptr noalias %out, i64 %n) #1 {
entry:
  store double 0.1, ptr @step
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds double, ptr %out, i64 %i
  store double 0.1, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; A short one ends up as straight code.
; CHECK-LABEL: define void @unrolled(
; CHECK-NOT: br {{i1|label}}
; CHECK:     ret void
define void @unrolled(ptr noalias %out) #0 {
entry:
  store double 0.1, ptr @step
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds double, ptr %out, i64 %i
  store double 0.1, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %done
done:
  ret void
}

attributes #0 = { "target-cpu"="x86-64" "weft-not-vectorized"="no-interleave-forced-only;no-vectorize-forced-only;" }
attributes #1 = { "target-cpu"="x86-64" "weft-not-vectorized"="interleave-forced-only;no-vectorize-forced-only;" }

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"EnableSplitLTOUnit", i32 1}
