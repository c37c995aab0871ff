// An allocation that may throw moves to the original loops too.

// RUN: %weft_clang -O2 -S -emit-llvm -fno-discard-value-names -o - %s \
// RUN:   -mllvm -weft-force -mllvm -weft-count-runs | FileCheck %s

// The one allocation is in the block that counts a run of the original loops.
// CHECK-LABEL: define {{.*}} @f(
// CHECK-NOT: @_Znam(
// CHECK: store volatile {{.*}} @weft_original_runs
// CHECK-NEXT: @_Znam(
// CHECK-NOT: @_Znam(
// CHECK: {{^}}}

extern "C" void f(long n, double *a, double *b) {
  double *t = new double[n];
  for (long i = 0; i < n; i++)
    t[i] = a[i] * 2;
  for (long i = 0; i < n; i++)
    b[i] = t[i] + 1;
  delete[] t;
}
