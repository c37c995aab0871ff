// The pass gives up all analyses if it changes a function, copies keep their
// source lines, and after the loop a debugger sees the last iteration's values.
// RUN: clang -O2 -Xclang -disable-llvm-passes -g %if llvm-22 %{-gno-key-instructions%} -fno-discard-value-names -S -emit-llvm %s -o %t.ll
// RUN: %weft_opt -passes='sroa,weft-peel<first=1;last=1>,verify<domtree>,verify<loops>,verify<scalar-evolution>' -debug-pass-manager -S %t.ll 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=PASSES <%t

// PASSES:     Running pass: {{.*}}PeelPass on changed
// PASSES-DAG: Invalidating analysis: DominatorTreeAnalysis on changed
// PASSES-DAG: Invalidating analysis: LoopAnalysis on changed
// PASSES-DAG: Invalidating analysis: ScalarEvolutionAnalysis on changed
// PASSES:     Running pass: {{.*}}PeelPass on unchanged
// PASSES-NOT: Invalidating

int next(int);

void changed(int n) {
  int i = 0, value;
  do
    // CHECK: %call.peel = call i32 @next({{.*}}), !dbg [[CALL:![0-9]+]]
    // CHECK: %call = call i32 @next({{.*}}), !dbg [[REST:![0-9]+]]
    // CHECK: %call.last = call i32 @next({{.*}}), !dbg [[CALL]]
    // CHECK: #dbg_value(i32 %call.last,
    // CHECK: #dbg_value(i32 %call.last, [[KEPT:![0-9]+]],
    // CHECK: [[KEPT]] = !DILocalVariable(name: "kept"
    // CHECK: [[CALL]] = !DILocation(line: [[@LINE+4]],
    // The loop has a scope of its own, so that a breakpoint is set in it too.
    // CHECK: !DILocalVariable(name: "__weft_rewritten", scope: [[OWN:![0-9]+]],
    // CHECK: [[REST]] = !DILocation(line: [[@LINE+1]], column: 13, scope: [[OWN]])
    value = next(i);
  while (++i < n);
  int kept = value;
}

void unchanged(void) { next(0); }
