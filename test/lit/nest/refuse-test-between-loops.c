// The second loop may not run at all. The IR stays exactly as it was.

// RUN: clang -O3 -g -fno-vectorize -fno-unroll-loops -S -emit-llvm %s -o %t.in
// RUN: %weft_opt -passes=weft-nest -S %t.in -o %t.after \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: opt -S %t.in | diff - %t.after

void f(int more, double *restrict a, double *restrict b) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: not fused with {{.*}}(test-between-loops)
  for (int i = 0; i < 1000; i++)
    a[i] *= 3;
  if (more > 0)
    // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: {{loop left as it is|not fused}}
    for (int i = 0; i < 1000; i++)
      b[i] += a[i];
}
