// LLVM unrolls a row of a constant width, and would fold a multiply-add of the
// column without fusing it.
// RUN: %weft_clang -O3 -gline-tables-only -fno-caret-diagnostics -Rpass=weft-ivsr --target=x86_64-linux-gnu -mfma -S -o /dev/null %s 2>&1 | FileCheck %s --implicit-check-not=remark

void of_data(double x, double *restrict d, int *restrict a, int *restrict b) {
  for (int i = 0; i < 6500; i++) {
    d[i] = d[i] * 0.1 + x;
    // CHECK: :[[@LINE+1]]:{{.*}} remark: split the loop into rows
    b[i] = a[i / 65];
  }
}

void of_column(double x, double *restrict d, int *restrict a, int *restrict b) {
  for (int i = 0; i < 6500; i++) {
    d[i] = i % 65 * 0.1 + x;
    b[i] = a[i / 65];
  }
}
