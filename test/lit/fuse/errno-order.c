// Fusion interleaves the calls of two loops, which errno shows unless all set
// the same value.

// RUN: clang -O3 -g -fno-vectorize -fno-unroll-loops -S -emit-llvm %s -o - \
// RUN:   | %weft_opt -passes=weft-fuse -weft-force -disable-output \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:

double log(double), sqrt(double);

void roots(int n, double *restrict a, double *restrict b) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: fused 2 loops
  for (int i = 0; i < n; i++)
    a[i] = sqrt(a[i]);
  for (int i = 0; i < n; i++)
    b[i] = sqrt(a[i] - 1);
}

void mixed(int n, double *restrict a, double *restrict b) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: not fused with the loop at line {{.*}}(errno-order)
  for (int i = 0; i < n; i++)
    a[i] = log(a[i]);
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: not fused with the loop at line {{.*}}(errno-order)
  for (int i = 0; i < n; i++)
    b[i] = sqrt(a[i] - 1);
}
