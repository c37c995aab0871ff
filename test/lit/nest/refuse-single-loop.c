// One loop has no other order. The IR stays exactly as it was.

// RUN: clang -O3 -g -fno-vectorize -fno-unroll-loops -S -emit-llvm %s -o %t.in
// RUN: %weft_opt -passes=weft-nest -S %t.in -o %t.after \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: opt -S %t.in | diff - %t.after

void f(int n, double *a) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: loop left as it is: {{.*}}(single-loop)
  for (int i = 0; i < n; i++)
    a[i] *= 2;
}
