// weft-reverse turns a loop round to fuse it, unless both have a recurrence.

// RUN: clang --target=x86_64-linux-gnu -march=x86-64-v3 -O2 -g -fno-vectorize \
// RUN:   -fno-slp-vectorize -fno-unroll-loops -S -emit-llvm %s -o - \
// RUN:   | %weft_opt -passes=weft-reverse -weft-force -disable-output \
// RUN:   -pass-remarks=weft 2>&1 | FileCheck %s --implicit-check-not=remark:

void one_way(long n, double *restrict a, double *restrict b) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{.*}}reversed
  for (long i = 1; i < n; i++)
    a[i] += a[i - 1];
  for (long i = n - 1; i >= 1; i--)
    b[i] += a[i];
}

void both_ways(long n, double *restrict a, double *restrict b) {
  for (long i = 1; i < n; i++)
    a[i] += a[i - 1];
  for (long i = n - 1; i >= 1; i--)
    b[i] = b[i + 1] + a[i];
}
