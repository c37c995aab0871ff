// A stream repeats some stores and works on vectors, so its statement may neither
// read its own array nor have an effect.

// RUN: clang --target=x86_64-linux-gnu -march=x86-64-v3 -O2 -g -fno-vectorize \
// RUN:   -fno-slp-vectorize -fno-unroll-loops -S -emit-llvm %s -o - \
// RUN:   | %weft_opt -passes=weft-stream -weft-force -disable-output \
// RUN:   -pass-remarks=weft 2>&1 | FileCheck %s --implicit-check-not=remark:

void scale(long n, double *restrict a, double *restrict b) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{.*}}streamed
  for (long i = 0; i < n; i++)
    a[i] = b[i] * 3;
}

void in_place(long n, double *restrict a) {
  for (long i = 0; i < n; i++)
    a[i] = a[i] * 3;
}

void sets_errno(long n, double *restrict a, double *restrict b) {
  for (long i = 0; i < n; i++)
    a[i] = __builtin_sqrt(b[i]);
}
