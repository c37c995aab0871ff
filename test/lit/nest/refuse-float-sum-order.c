// The remark names the sum and warns that its advice changes results.

// RUN: clang -O3 -g -fno-vectorize -fno-unroll-loops -S -emit-llvm %s -o %t.in
// RUN: %weft_opt -passes=weft-nest -S %t.in -o %t.after \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: opt -S %t.in | diff - %t.after
// RUN: %weft_clang -O3 -fassociative-math -fno-signed-zeros -Rpass=weft \
// RUN:   -S -o /dev/null %s 2>&1 | FileCheck %s --check-prefix=FIXED

// FIXED: remark: {{.*}}reordered loops
double sum(int n, double a[n][n]) {
  double total = 0;
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: loops not reordered: {{.*}}'total' is added up{{.*}}-fassociative-math{{.*}}changes rounding (float-sum-order)
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      total += a[i][j];
  return total;
}
