// An integer sum that may run in another order can overflow where the source
// did not, so it loses nsw. The product sees the same operands, and keeps it.

// RUN: clang --target=x86_64-linux-gnu -march=x86-64-v3 -O2 -fno-vectorize \
// RUN:   -fno-slp-vectorize -fno-unroll-loops -S -emit-llvm %s -o - \
// RUN:   | %weft_opt -passes=weft-jam -weft-force -S | FileCheck %s

// CHECK:     [[PRODUCT:%[0-9]+]] = mul nsw <8 x i32>
// CHECK-NOT: add nsw <
// CHECK:     = add <8 x i32> {{.*}}[[PRODUCT]]
// CHECK-NOT: add nsw <
void squares(long n, int a[restrict n][n], int *restrict y) {
  for (long j = 0; j < n; j++)
    for (long k = 0; k < n; k++)
      y[j] += a[k][j] * a[k][j];
}
