// A loop that reads a little ahead is shifted to fuse; one that reads from the
// other end cannot be.

// RUN: clang --target=x86_64-linux-gnu -march=x86-64-v3 -O2 -g -fno-vectorize \
// RUN:   -fno-slp-vectorize -fno-unroll-loops -S -emit-llvm %s -o - \
// RUN:   | %weft_opt -passes=weft-fuse -weft-force -disable-output \
// RUN:   -pass-remarks=weft 2>&1 | FileCheck %s --implicit-check-not=remark:

void ahead(long n, double *restrict a, double *restrict b) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{.*}}shifted{{.*}}fused 2 loops
  for (long i = 0; i < n; i++)
    a[i] *= 3;
  for (long i = 0; i < n - 2; i++)
    b[i] += a[i + 2];
}

void mirrored(long n, double *restrict a, double *restrict b) {
  for (long i = 0; i < n; i++)
    a[i] *= 3;
  for (long i = 0; i < n - 2; i++)
    b[i] += a[n - 1 - i];
}
