// A call that may throw is part of a chain if its hot path does not.
// RUN: %fuse_calls %s -o %t.ll 2>&1 | FileCheck %s --implicit-check-not=remark:
// RUN: FileCheck %s --check-prefix=IR --input-file=%t.ll
#include "Inputs/sweeps.h"

struct Lock {
  ~Lock();
};

extern "C" {
float scale(PARAMETERS) {
  if (by == 0)
    throw 1;
  SCALE
  return 2 * by;
}

// CHECK: :[[@LINE+3]]:{{.*}} fused 2 loops of 'scale'
float chain(PARAMETERS) {
  Lock held;
  float first = scale(n, a, by);
  return first + scale(n, a, first);
}

void checked(PARAMETERS) {
  for (long i = 0; i < n; i++)
    if ((a[i] *= by) > 9)
      throw 2;
}

// CHECK: :[[@LINE+3]]:{{.*}} (flag-may-change)
void throws_midway(PARAMETERS) {
  Lock held;
  scale(n, a, by);
  checked(n, a, by);
}
}

// IR-LABEL: define {{.*}} @chain(
// IR: call {{.*}}.weft.fast(
// IR-COUNT-2: invoke {{.*}} @scale(
// IR: landingpad
