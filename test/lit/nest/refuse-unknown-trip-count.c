// The inner loop ends on data. The IR stays exactly as it was.

// RUN: clang -O3 -g -fno-vectorize -fno-unroll-loops -S -emit-llvm %s -o %t.in
// RUN: %weft_opt -passes=weft-nest -S %t.in -o %t.after \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: opt -S %t.in | diff - %t.after

void f(int n, double a[n][n], double b[n][n]) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: loops left as they are: {{.*}}(unknown-trip-count)
  for (int j = 0; j < n; j++)
    for (int i = 0; a[i][j] > 0; i++)
      b[i][j] += a[i][j];
}
