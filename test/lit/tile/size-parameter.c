// A size that is asked for is used, whatever the cost model thinks, and in a
// triangle too.

// RUN: clang -O3 -g -fno-vectorize -fno-unroll-loops -S -emit-llvm %s -o - \
// RUN:   | %weft_opt -passes='weft-tile<size=24>' -disable-output \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:

void square(int n, double a[restrict n][n], double b[restrict n][n]) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: tiled loops (j, i) by 24 x 24
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      b[j][i] += a[j][i];
}

void triangle(int n, double a[restrict n][n], double b[restrict n][n]) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: tiled loops (j, i) by 24 x 24
  for (int j = 0; j < n; j++)
    for (int i = j; i < n; i++)
      b[j][i] = a[i][j];
}
