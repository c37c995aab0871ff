// A block without lanes leaves its sweep innermost. AArch64 may vectorize a sum
// there, and then rounds the products that the source fuses.

// RUN: clang --target=aarch64-linux-gnu -O2 -fno-vectorize -fno-unroll-loops \
// RUN:   -S -emit-llvm %s -o - | %weft_opt -passes=weft-jam -weft-force \
// RUN:   -disable-output -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s

// CHECK: remark: {{.*}}(fused-sum-rounding)
void fused(long n, int a[restrict n][n], double *restrict x, double *restrict y) {
  for (long k = 0; k < n; k++)
    for (long j = 0; j < n; j++)
      y[j] += 1000 / a[j][k] * x[k];
}

// CHECK: remark: {{.*}}jammed
void apart(long n, int a[restrict n][n], double *restrict y) {
  for (long k = 0; k < n; k++)
    for (long j = 0; j < n; j++)
      y[j] += 1000 / a[j][k];
}
