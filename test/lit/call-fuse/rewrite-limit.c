// Each fusion counts once, and a trial that fails does not.
// RUN: %fuse_calls -mllvm -weft-rewrite-limit=1 %s -o %t.ll 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='weft-call-fuse in' --implicit-check-not='fused 2'
#include "Inputs/sweeps.h"

void scale(PARAMETERS) { SCALE }
void by_last(long n, float *a) {
  for (long i = 0; i < n; i++)
    a[i] += a[n - 1 - i];
}

void dependent(PARAMETERS) { scale(n, a, by); by_last(n, a); }
void first(PARAMETERS) { scale(n, a, by); scale(n, a, -by); }
void second(PARAMETERS) { scale(n, a, -by); scale(n, a, by); }

// CHECK: weft: making rewrite 1: weft-call-fuse in first
// CHECK: fused 2 loops
// CHECK: weft: NOT making rewrite 2: weft-call-fuse in second
