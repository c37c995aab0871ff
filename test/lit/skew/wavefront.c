// weft-skew lets the rows of a recurrence advance side by side, if each needs
// only a near part of the one above.

// RUN: clang --target=x86_64-linux-gnu -march=x86-64-v3 -O2 -g -fno-vectorize \
// RUN:   -fno-slp-vectorize -fno-unroll-loops -S -emit-llvm %s -o - \
// RUN:   | %weft_opt -passes=weft-skew -weft-force -disable-output \
// RUN:   -pass-remarks=weft 2>&1 | FileCheck %s --implicit-check-not=remark:

void near(long n, double a[n][n]) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{.*}}skewed
  for (long i = 1; i < n; i++)
    for (long j = 1; j < n - 1; j++)
      a[i][j] = a[i][j - 1] * 0.5 + a[i - 1][j + 1];
}

void mirrored(long n, double a[n][n]) {
  for (long i = 1; i < n; i++)
    for (long j = 1; j < n - 1; j++)
      a[i][j] = a[i][j - 1] * 0.5 + a[i - 1][n - j];
}
