; RUN: %weft_opt -disable-output -debug-pass-manager -verify-analysis-invalidation -verify-memoryssa %s \
; RUN:   -passes='require<scalar-evolution>,weft-cse,verify<domtree>,verify<loops>,verify<memoryssa>' 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not='Invalidating analysis: {{Dom|Loop|MemorySSA}}'

; Without its store, the loop's memory phi has to go too.
; CHECK: Running pass: {{.*}}CSEPass on changed
; CHECK: Invalidating analysis: ScalarEvolutionAnalysis
define void @changed(ptr %p, i1 %c) {
  store i32 1, ptr %p
  br label %loop
loop:
  store i32 1, ptr %p
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

; CHECK: Running pass: {{.*}}CSEPass on unchanged
; CHECK-NOT: Invalidating analysis: ScalarEvolutionAnalysis
define void @unchanged() {
  ret void
}
