// On AArch64 a vector loop rounds each product of a sum, and a scalar loop does
// not. A split could turn one into the other.
// DEFINE: %{cc} = %weft_clang --target=aarch64-linux-gnu -O2 -S -emit-llvm -o /dev/null \
// DEFINE:   -Rpass=weft-soa -Rpass-missed=weft-soa %s
// RUN: %{cc} 2>&1 | FileCheck %s --check-prefix=FUSED
// RUN: %{cc} -ffp-contract=off 2>&1 | FileCheck %s --check-prefix=APART
#include "Inputs/body.h"

static Body bodies[10000];

void place(int i, double x) { bodies[i] = (Body){1, x}; }

// FUSED: remark: array of 'Body' not split{{.*}} (fused-sum-rounding)
// APART: remark: split the array of 'Body'
double moment(int n) {
  double sum = 0;
  for (int i = 0; i < n; i++)
    sum += bodies[i].mass * bodies[i].x;
  return sum;
}
