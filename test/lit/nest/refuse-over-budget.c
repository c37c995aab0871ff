// Each test cuts the iterations into more pieces. The IR stays exactly as it
// was.

// RUN: clang -O1 -g -Xclang -disable-llvm-passes -S -emit-llvm %s -o - \
// RUN:   | opt -passes=sroa -o %t.in
// RUN: %weft_opt -passes=weft-nest -S %t.in -o %t.after \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: opt -S %t.in | diff - %t.after

void f(int n, double a[n][n], double b[n][n], int p, int q, int r, int s) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: loops left as they are: {{.*}}(over-budget)
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      if (i != p && j != q && i + j != r && i - j != s && 2 * i + j != p &&
          i + 2 * j != q && 3 * i - j != r && i - 3 * j != s)
        b[i][j] += a[i][j];
}
