// GVN replaces the load of the previous element by a phi, which must become a
// load again for the loops to swap.

// RUN: %weft_clang -O3 -mllvm -weft-disable=jam -mllvm -weft-force -g -S -emit-llvm -o /dev/null %s \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: clang -O3 -fno-vectorize -fno-unroll-loops -S -emit-llvm %s -o - \
// RUN:   | FileCheck %s --check-prefix=INPUT

// INPUT: phi double
void running_sum(int n, double a[restrict n][n], double b[restrict n][n]) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}}reordered loops (j, i) to (i, j)
  for (int j = 0; j < n; j++)
    for (int i = 1; i < n; i++)
      b[j][i] = b[j][i - 1] + a[i][j];
}
