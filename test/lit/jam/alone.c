// weft-jam runs the sums of neighbouring elements side by side, but never
// the parts of one floating-point sum.

// RUN: clang --target=x86_64-linux-gnu -march=x86-64-v3 -O2 -g -fno-vectorize \
// RUN:   -fno-slp-vectorize -fno-unroll-loops -S -emit-llvm %s -o - \
// RUN:   | %weft_opt -passes=weft-jam -weft-force -disable-output \
// RUN:   -pass-remarks=weft 2>&1 | FileCheck %s --implicit-check-not=remark:

void each(long n, double a[restrict n][n], double *restrict y) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{.*}}jammed
  for (long j = 0; j < n; j++)
    for (long k = 0; k < n; k++)
      y[j] += a[k][j];
}

void all(long n, double a[restrict n][n], double *restrict y) {
  for (long j = 0; j < n; j++)
    for (long k = 0; k < n; k++)
      y[0] += a[k][j];
}
