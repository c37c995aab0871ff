// weft-skew tiles the sweeps of a stencil, if each reads only near neighbours.

// RUN: clang --target=x86_64-linux-gnu -march=x86-64-v3 -O2 -g -fno-vectorize \
// RUN:   -fno-slp-vectorize -fno-unroll-loops -S -emit-llvm %s -o - \
// RUN:   | %weft_opt -passes=weft-skew -weft-force -disable-output \
// RUN:   -pass-remarks=weft 2>&1 | FileCheck %s --implicit-check-not=remark:

void near(long steps, long n, double *restrict a, double *restrict b) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{.*}}skewed
  for (long t = 0; t < steps; t++) {
    for (long i = 1; i < n; i++)
      b[i] = a[i - 1] + a[i + 1];
    for (long i = 1; i < n; i++)
      a[i] = b[i - 1] - b[i + 1];
  }
}

void mirrored(long steps, long n, double *restrict a, double *restrict b) {
  for (long t = 0; t < steps; t++) {
    for (long i = 1; i < n; i++)
      b[i] = a[i - 1] + a[n - i];
    for (long i = 1; i < n; i++)
      a[i] = b[i - 1] - b[n - i];
  }
}
