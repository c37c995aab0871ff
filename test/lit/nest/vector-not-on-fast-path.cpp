// A vector is allocated only for the original loops.

// RUN: %weft_clang -O2 -S -emit-llvm -fno-discard-value-names -o - %s \
// RUN:   -mllvm -weft-force -mllvm -weft-count-runs | FileCheck %s

// The one allocation is in the block that counts a run of the original loops.
// CHECK-LABEL: define {{.*}} @f(
// CHECK-NOT: @_Znwm(
// CHECK: store volatile {{.*}} @weft_original_runs
// CHECK-NEXT: @_Znwm(
// CHECK-NOT: @_Znwm(
// CHECK: {{^}}}

#include <vector>

extern "C" void f(long n, double *a, double *b) {
  std::vector<double> t(n);
  for (long i = 0; i < n; i++)
    t[i] = a[i] * 2;
  for (long i = 0; i < n; i++)
    b[i] = t[i] + 1;
}
