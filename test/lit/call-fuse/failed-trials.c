// Callees whose trials keep failing are given up, but still fuse with others.
// RUN: %fuse_calls %s -o %t.ll 2>&1 | FileCheck %s
#include "Inputs/sweeps.h"

void scale(PARAMETERS) { SCALE }
void shift(PARAMETERS) { SHIFT }
void by_last(long n, float *a) {
  for (long i = 0; i < n; i++)
    a[i] += a[n - 1 - i];
}

#define CHAIN(name) void name(PARAMETERS) { scale(n, a, by); by_last(n, a); }
#define FOUR(name) CHAIN(name##1) CHAIN(name##2) CHAIN(name##3) CHAIN(name##4)
#define MANY(name) FOUR(name##1) FOUR(name##2) FOUR(name##3) FOUR(name##4)
MANY(a) MANY(b) MANY(c) MANY(d) MANY(e) MANY(f)
// CHECK: (dependence)
// CHECK: (chain-too-large)

// CHECK: :[[@LINE+1]]:{{.*}} fused 2 loops
void good(PARAMETERS) { scale(n, a, by); shift(n, a, by); }
