// A small nest is in cache in any order. The IR stays exactly as it was.

// RUN: clang -O3 -g -fno-vectorize -fno-unroll-loops -S -emit-llvm %s -o %t.in
// RUN: %weft_opt -passes=weft-nest -S %t.in -o %t.after \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: opt -S %t.in | diff - %t.after

void f(double a[8][8], double b[8][8]) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: loops left as they are: {{.*}}(too-few-iterations)
  for (int j = 0; j < 8; j++)
    for (int i = 0; i < 8; i++)
      b[i][j] += a[i][j];
}
