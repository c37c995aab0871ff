// Rows in random order take quadratic time to tell apart, so the scan counts its steps and
// leaves for the original loops when they are spent.

// RUN: clang --target=x86_64-linux-gnu -march=x86-64-v3 -O2 -fno-vectorize -fno-unroll-loops \
// RUN:   -fno-discard-value-names -S -emit-llvm %s -o - \
// RUN:   | %weft_opt -passes=weft-interchange -weft-force -S | FileCheck %s

// CHECK:      weft.scan
// CHECK:      [[HAS_STEPS:%[0-9]+]] = icmp sgt i64 %{{[0-9]+}}, -1
// CHECK-NEXT: br i1 [[HAS_STEPS]], label %weft.guard{{[0-9]*}}, label %weft.original
void scale(long n, double **a) {
  for (long j = 0; j < n; j++)
    for (long i = 0; i < n; i++)
      a[i][j] *= 2;
}
