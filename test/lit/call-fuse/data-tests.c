// A callee that tests what it changes, or an element, ends a chain. The calls behind it still fuse.
// RUN: %fuse_calls %s -o %t.ll 2>&1 | FileCheck %s
#include "Inputs/sweeps.h"

int uses, verbose;
void scale(PARAMETERS) { SCALE }
void shift(PARAMETERS) { SHIFT }

void counted(PARAMETERS) {
  if (++uses == 1000)
    note();
  SHIFT
}
void checked(PARAMETERS) {
  for (long i = 0; i < n; i++) {
    if (a[i] < 0)
      note();
    a[i] += by;
  }
}
void logged(PARAMETERS) {
  uses++;
  if (verbose)
    note();
  SHIFT
}

#define CHAIN(first) first(n, a, by); scale(n, a, by); shift(n, a, by); scale(n, a, by);
// CHECK-DAG: :[[@LINE+2]]:{{.*}} fused 3 loops
// CHECK-DAG: :[[@LINE+1]]:{{.*}} (flag-may-change)
void after_counted(PARAMETERS) { CHAIN(counted) }
// CHECK-DAG: :[[@LINE+2]]:{{.*}} fused 3 loops
// CHECK-DAG: :[[@LINE+1]]:{{.*}} (flag-may-change)
void after_checked(PARAMETERS) { CHAIN(checked) }
// CHECK-DAG: :[[@LINE+1]]:{{.*}} fused 4 loops
void after_logged(PARAMETERS) { CHAIN(logged) }
