// Without AVX-512 a masked store may take ten times as long as a plain one.

// RUN: %weft_clang --target=x86_64-linux-gnu -march=znver3 -O3 -S %s -o %t.s -Rpass=weft 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARK
// RUN: FileCheck %s --implicit-check-not=vmaskmov < %t.s

#define FOR(i, n) for (int i = 0; i < (n); i++)

// The new inner loop does not change the test, which goes in front of it.
// CHECK-LABEL: sparse_product:
// CHECK: vfmadd{{.*}}ymm
void sparse_product(int n, const float *a, const float *b, float *c) {
  // REMARK: :[[@LINE+1]]:3: remark: reordered
  FOR(i, n) FOR(j, n) FOR(k, n)
    if (a[i * n + k] != 0) c[i * n + j] += a[i * n + k] * b[k * n + j];
}

// The edge of a block keeps its maxima in memory.
// CHECK-LABEL: best_paths:
// CHECK: vmaxps{{.*}}ymm
void best_paths(int n, const float *step, const float *before, float *after) {
  // REMARK: :[[@LINE+1]]:3: remark: {{.*}}jammed
  FOR(j, n) {
    float best = 0;
    FOR(i, n) best = before[i] + step[i * n + j] > best ? before[i] + step[i * n + j] : best;
    after[j] = best;
  }
}
