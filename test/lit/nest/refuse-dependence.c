// The remark names the array in the way. The IR stays exactly as it was.

// RUN: clang -O3 -g -fno-vectorize -fno-unroll-loops -S -emit-llvm %s -o %t.in
// RUN: %weft_opt -passes=weft-nest -S %t.in -o %t.after \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: opt -S %t.in | diff - %t.after

void f(int n, double a[n][n], double b[n][n]) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: loops not reordered: {{.*}}an element of 'b' {{.*}}(dependence)
  for (int j = 1; j < n; j++)
    for (int i = 0; i < n - 1; i++)
      b[i][j] = b[i + 1][j - 1] + a[i][j];
}
