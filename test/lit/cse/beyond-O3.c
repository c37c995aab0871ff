// Redundancy that all of -O3 leaves, and weft-cse removes.
// RUN: clang -O3 -fno-unroll-loops -fno-slp-vectorize -S -emit-llvm %s -o %t.ll
// RUN: FileCheck %s --check-prefix=O3 < %t.ll
// RUN: %weft_opt -passes=weft-cse -S %t.ll | FileCheck %s
// RUN: %weft_clang -O3 -fno-unroll-loops -fno-slp-vectorize -S -emit-llvm %s \
// RUN:   -o - | FileCheck %s --check-prefix=PLUGIN

// PLUGIN-LABEL: @moments(
// PLUGIN-COUNT-2: fadd double
// PLUGIN-NOT: fadd
// O3-LABEL: @moments(
// O3-COUNT-3: fadd double
// CHECK-LABEL: @moments(
// CHECK-COUNT-2: fadd double
// CHECK-NOT: fadd
struct Mean {
  double Sum;
};
struct Spread {
  double Sum, Squares;
};
void moments(const double *x, long n, struct Mean *mean,
             struct Spread *spread) {
  struct Mean m = {0};
  struct Spread s = {0, 0};
  for (long i = 0; i < n; i++) {
    double square = x[i] * x[i];
    m.Sum += x[i];
    s.Sum += x[i];
    s.Squares += square;
  }
  *mean = m;
  *spread = s;
}

// The second store may hit *first, but would not change it.
// O3-LABEL: @reset(
// O3: load i32
// CHECK-LABEL: @reset(
// CHECK-NOT: load
// CHECK: ret i32 0
int reset(int *first, int *second) {
  *first = 0;
  *second = 0;
  return *first;
}
