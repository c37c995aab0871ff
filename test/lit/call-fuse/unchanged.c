// A chain that does not fuse leaves the module as it was, and so does one that is not to grow.
// RUN: %fuse_calls %s -o %t.ll 2>&1 | FileCheck %s --implicit-check-not=remark:
// RUN: %fuse_calls -mllvm -weft-disable=call-fuse %s -o %t.without.ll 2>&1 | count 0
// RUN: diff %t.ll %t.without.ll
// RUN: %fuse_calls -mllvm -weft-force %s -o - 2>/dev/null | FileCheck %s --check-prefix=FORCED
#include "Inputs/sweeps.h"

int tracing;

void scale(PARAMETERS) { if (tracing) note(); SCALE }
void by_last(long n, float *a) {
  for (long i = 0; i < n; i++)
    a[i] += a[n - 1 - i];
}

// CHECK: :[[@LINE+1]]:{{.*}} not fused through calls: {{.*}} (dependence)
void dependent(PARAMETERS) { scale(n, a, by); by_last(n, a); }

#define TWICE (PARAMETERS) { scale(n, a, by); scale(n, a, -by); }
__attribute__((cold)) void cold TWICE
__attribute__((minsize)) void small TWICE
__attribute__((optnone)) void plain TWICE

void short_loops(float *a, float by) { scale(30, a, by); scale(30, a, -by); }

// FORCED-LABEL: define {{.*}} @dependent(
// FORCED-NOT: @tracing
// FORCED-LABEL: define {{.*}} @short_loops(
// FORCED: load i32, ptr @tracing
