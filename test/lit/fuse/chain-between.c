// A loop that needs all of the first and feeds the last keeps the two apart.

// RUN: clang -O3 -g -fno-vectorize -fno-unroll-loops -S -emit-llvm %s -o - \
// RUN:   | %weft_opt -passes=weft-fuse -weft-force -disable-output \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: clang -O1 -g -Xclang -disable-llvm-passes -S -emit-llvm %s -o - \
// RUN:   | opt -passes=sroa \
// RUN:   | %weft_opt -passes=weft-fuse -weft-force -disable-output \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:

void chain(double *restrict a, double *restrict b) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: not fused with {{.*}}(dependence)
  for (int i = 0; i < 1000; i++)
    a[i] *= 3;
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: not fused with {{.*}}(dependence)
  for (int i = 0; i < 1000; i++)
    b[i] = a[999 - i] + 1;
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: not fused with {{.*}}(dependence)
  for (int i = 0; i < 1000; i++)
    a[i] += b[999 - i];
}
