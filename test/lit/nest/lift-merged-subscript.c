// GVN turns the row offset j * n into a phi of 0 and j * n.

// RUN: %weft_clang -O3 -S %s -o /dev/null -mllvm -weft-round-trip -Rpass=weft \
// RUN:   2>&1 | FileCheck %s

void f(int n, double a[restrict n][n], double *restrict x) {
  // CHECK: :[[@LINE+1]]:{{.*}} remark: rebuilt
  for (int j = 0; j < n; j++) {
    for (int k = 0; k < j; k++)
      x[j] -= a[j][k] * x[k];
    x[j] /= a[j][j];
  }
}
