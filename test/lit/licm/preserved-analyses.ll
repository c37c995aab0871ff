; The pass keeps exactly the analyses that it has not made stale.
; RUN: %weft_opt -disable-output -debug-pass-manager -verify-analysis-invalidation %s \
; RUN:   -passes='require<postdomtree>,require<scalar-evolution>,weft-licm,verify<domtree>,verify<loops>' \
; RUN:   2>&1 | FileCheck %s --implicit-check-not='Invalidating analysis: {{Dominator|Loop|PostDom|Scalar}}'

; Nothing moves.
; CHECK: Running pass: {{.*}}LICMPass on untouched
define void @untouched(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 0, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; An instruction moves.
; CHECK: Running pass: {{.*}}LICMPass on moved
; CHECK: Invalidating analysis: ScalarEvolutionAnalysis
define void @moved(ptr %a, i32 %x, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = mul i32 %x, 7
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 %v, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; Blocks are added.
; CHECK: Running pass: {{.*}}LICMPass on versioned
; CHECK: Invalidating analysis: PostDominatorTreeAnalysis
; CHECK: Invalidating analysis: ScalarEvolutionAnalysis
define void @versioned(ptr %a, ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, ptr %a, i64 %i
  store i8 0, ptr %at
  %length = load i64, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %length
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
