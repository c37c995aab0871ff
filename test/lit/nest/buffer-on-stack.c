// A buffer for a scalar has a fixed size of at most 32 KiB, whatever n is, and
// exists only while the fast version runs.

// RUN: clang -O3 -fno-vectorize -fno-unroll-loops -S -emit-llvm %s -o - \
// RUN:   | %weft_opt -passes=weft-nest -S | FileCheck %s

// CHECK-NOT:   alloca
// CHECK-LABEL: weft.fast:
// CHECK:       [[STACK:%.*]] = call ptr @llvm.stacksave
// CHECK-NEXT:  [[SIZE:%.*]] = call i64 @llvm.annotation.i64.p0(i64 {{([0-9]{1,4}|[12][0-9]{4}|3[01][0-9]{3})}},
// CHECK-NEXT:  alloca i8, i64 [[SIZE]],
// CHECK-NOT:   alloca
// CHECK:       call void @llvm.stackrestore.p0(ptr [[STACK]])
// CHECK-NEXT:  br label %weft.exit
void sums(int n, double a[restrict n][n], float *restrict v) {
  for (int j = 0; j < n; j++) {
    double s = 0;
    for (int i = 0; i < n; i++)
      s += a[i][j];
    v[j] = s;
  }
}
