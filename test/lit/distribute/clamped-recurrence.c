// Of the two maxima of a recurrence, only one waits for the iteration before.
// The code generator would move a constant that it sees back into the chain.
// RUN: %weft_clang --target=x86_64-linux-gnu -O3 -march=x86-64-v3 -mllvm -weft-force -S -emit-llvm %s -o - | FileCheck %s

// CHECK:      [[FLOOR:%[0-9]+]] = {{.*}}@llvm.annotation.i32.p0(i32 -1000,
// CHECK:      br
// CHECK:      [[CARRIED:%[0-9]+]] = phi i32
// CHECK:      [[CHAIN:%[0-9]+]] = add nsw i32 {{.*}}[[CARRIED]]
// CHECK:      [[OTHERS:%[0-9]+]] = {{.*}}@llvm.smax.i32(i32 {{.*}}[[FLOOR]]
// CHECK-NEXT: [[HIDDEN:%[0-9]+]] = {{.*}}@llvm.annotation.i32.p0(i32 [[OTHERS]],
// CHECK-NEXT: @llvm.smax.i32(i32 [[CHAIN]], i32 [[HIDDEN]])

static int larger(int a, int b) { return a > b ? a : b; }

void align(int n, int *best, int *gap, const int *a, const int *b, const int *c) {
  for (int k = 1; k < n; k++) {
    best[k] = larger(larger(a[k] + b[k], a[k - 1] + c[k]), b[k - 1] * c[k - 1]) * 3 + a[k] / 7;
    gap[k] = larger(larger(gap[k - 1] + c[k], best[k - 1] + b[k]), -1000);
  }
}
