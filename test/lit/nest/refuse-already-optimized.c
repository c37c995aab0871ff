// A loop around a nest that an earlier run has rewritten is left exactly as it
// was.

// RUN: clang -O3 -fno-vectorize -fno-unroll-loops -S -emit-llvm %s -o - \
// RUN:   | %weft_opt -passes=weft-nest -S -o %t.in
// RUN: %weft_opt -passes=weft-nest -S %t.in -o %t.after \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: opt -S %t.in | diff - %t.after

// CHECK: remark: {{.*}}(already-optimized)
void planes(int n, double *even, double *odd, const int *pick) {
  for (int t = 0; t < n; t++) {
    double *a = pick[t] ? odd : even;
    for (int j = 0; j < n; j++)
      for (int i = 0; i < n; i++)
        a[i * n + j] *= 2;
  }
}
