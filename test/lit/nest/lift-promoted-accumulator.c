// LICM keeps c[i][j] in a register during the inner loop, which must not tie
// the loops to their order.

// RUN: %weft_clang -O2 -mllvm -weft-disable=jam -g -S -emit-llvm -o /dev/null %s \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: %weft_clang -O3 -mllvm -weft-disable=jam -g -S -emit-llvm -o /dev/null %s \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: clang -O3 -fno-vectorize -fno-unroll-loops -S -emit-llvm %s -o - \
// RUN:   | FileCheck %s --check-prefix=INPUT

// INPUT: phi double
void multiply(int n, double c[restrict n][n], double a[restrict n][n],
              double b[restrict n][n]) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}}reordered loops (i, j, k) to ({{i, k|k, i}}, j)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++)
        c[i][j] += a[i][k] * b[k][j];
}
