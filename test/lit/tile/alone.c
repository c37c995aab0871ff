// weft-tile tiles a transposition by itself, on optimized and on barely touched
// IR.

// RUN: clang -O3 -g -fno-vectorize -fno-unroll-loops -S -emit-llvm %s -o - \
// RUN:   | %weft_opt -passes=weft-tile -disable-output \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: clang -O1 -g -Xclang -disable-llvm-passes -S -emit-llvm %s -o - \
// RUN:   | opt -passes=mem2reg \
// RUN:   | %weft_opt -passes=weft-tile -disable-output \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: clang -O1 -g -Xclang -disable-llvm-passes -S -emit-llvm %s -o - \
// RUN:   | opt -passes=sroa \
// RUN:   | %weft_opt -passes=weft-tile -disable-output \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:

void transpose(int n, double a[n][n], double b[n][n]) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: tiled loops {{.*}} do not overlap
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      b[j][i] = a[i][j];
}
