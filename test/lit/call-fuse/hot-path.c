// Which side of a test is taken for the hot one.
// RUN: %fuse_calls %s -o %t.ll 2>&1 | FileCheck %s --implicit-check-not=remark:
#include "Inputs/sweeps.h"

int noisy, precise = 1;
unsigned seed;

void add_noise(long n, float *a) {
  if (noisy)
    for (long i = 0; i < n; i++)
      a[i] += seed = seed * 5 + 1;
}

#define CHAIN(name, body)                                                      \
  void name(int which, PARAMETERS) { body }                                    \
  void twice_##name(int which, PARAMETERS) { name(which, n, a, by); name(which, n, a, -by); }

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: fused 2 loops {{.*}} 'noisy' is 0
CHAIN(extra, SCALE add_noise(n, a);)
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: fused 2 loops {{.*}} 'precise' is not 0
CHAIN(initial, if (precise) SCALE else SHIFT)
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: fused 2 loops {{.*}} 'noisy' is not 0
CHAIN(expected, if (__builtin_expect(noisy, 1)) SCALE else SHIFT)

void either(int which, PARAMETERS) {
  if (which)
    SCALE
  else
    SHIFT
}
void wrapper(int which, PARAMETERS) { either(which, n, a, by); }

// CHECK: :[[@LINE+2]]:3: remark: fused 2 loops of 'either' and 'wrapper'
void constants(PARAMETERS) {
  either(0, n, a, by);
  wrapper(1, n, a, by);
}

// A sweep that a global switches off makes no chain.
void switched_off(PARAMETERS) {
  SCALE
  if (noisy)
    either(0, n, a, by);
}
