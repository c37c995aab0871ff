// The pass gives up all analyses if it changes a function, and copies keep
// their source lines.
// RUN: clang -O2 -Xclang -disable-llvm-passes -gline-tables-only -S -emit-llvm %s -o %t.ll
// RUN: %weft_opt -passes='sroa,weft-unroll<count=2>,verify<domtree>,verify<loops>,verify<scalar-evolution>' -debug-pass-manager -S %t.ll 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=PASSES <%t

// PASSES:     Running pass: {{.*}}UnrollPass on changed
// PASSES-DAG: Invalidating analysis: DominatorTreeAnalysis on changed
// PASSES-DAG: Invalidating analysis: LoopAnalysis on changed
// PASSES-DAG: Invalidating analysis: ScalarEvolutionAnalysis on changed
// PASSES:     Running pass: {{.*}}UnrollPass on unchanged
// PASSES-NOT: Invalidating

void use(int);

void changed(int n) {
  for (int i = 0; i < n; i++)
    // CHECK: call void @use({{.*}}), !dbg [[CALL:![0-9]+]]
    // CHECK-COUNT-2: call void @use({{.*}}), !dbg [[CALL]]
    // CHECK: [[CALL]] = !DILocation(line: [[@LINE+1]],
    use(i);
}

void unchanged(void) { use(0); }
