// IR from a plain -O3 is too late, and the remark says how to get better.

// RUN: clang -O3 -S -emit-llvm %s -o %t.in
// RUN: %weft_opt -passes=weft-nest -S %t.in -o %t.after \
// RUN:   -pass-remarks-missed=weft 2>&1 | FileCheck %s
// RUN: opt -S %t.in | diff - %t.after

// CHECK: -fno-vectorize -fno-unroll-loops (already-vectorized)
void add(int n, double a[restrict n][n], double b[restrict n][n]) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      b[j][i] += a[j][i];
}
