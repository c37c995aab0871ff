// LLVM may still unroll a short loop, and then rounds a product of two constants
// that the machine would fuse. A loop of unknown length keeps its product.

// RUN: %weft_clang --target=x86_64-linux-gnu -march=x86-64-v3 -O3 -S %s \
// RUN:   -o /dev/null -Rpass=weft -Rpass-missed=weft-nest 2>&1 | FileCheck %s

// CHECK-DAG: :[[@LINE+2]]:{{.*}}a multiply-add{{.*}}(early-rounding)
void fixed(long n, float a[restrict][64], float *restrict y) {
  for (long k = 0; k < n; k++)
    for (int j = 0; j < 64; j++)
      y[j] = (j * 0.1f) * 0.7f + y[j] * a[k][j];
}

// CHECK-DAG: :[[@LINE+2]]:{{.*}}{{jammed|reordered}}
void open(int n, float a[restrict n][n], float *restrict y) {
  for (int j = 0; j < n; j++)
    for (int k = 0; k < n; k++)
      y[j] = (j * 0.1f) * 0.7f + y[j] * a[k][j];
}
