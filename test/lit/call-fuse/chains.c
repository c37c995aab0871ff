// The forms that a chain takes in its caller.
// RUN: %fuse_calls %s -o %t.ll 2>&1 | FileCheck %s --implicit-check-not=remark:
#include "Inputs/sweeps.h"

int tracing;
long steps;

void scale(PARAMETERS) { if (tracing) note(); SCALE }
float total(long n, float *a) {
  float sum = 0;
  for (long i = 0; i < n; i++)
    sum += a[i];
  return sum;
}

// CHECK: :[[@LINE+3]]:5: remark: fused 3 loops of 'scale' and 'total'
float in_loop(PARAMETERS) {
  for (int t = 0; t < 100; t++) {
    scale(n, a, by);
    steps += t;
    scale(n, a, by > 5 ? by : 1);
    by = total(n, a);
  }
  return by;
}

// CHECK: :[[@LINE+2]]:3: remark: fused 2 loops of the code inlined or written here and 'scale'
void partly_inlined(PARAMETERS) {
  SHIFT
  scale(n, a, by);
}

// CHECK: :[[@LINE+2]]:3: remark: fused 2 loops of the code inlined or written here, {{.*}} 'tracing' is 0
void wholly_inlined(PARAMETERS) {
  SHIFT
  if (tracing)
    note();
  SCALE
}

// The nest passes see these by themselves.
void neighbours(PARAMETERS) {
  SHIFT
  SCALE
}

// The third call needs all of the second.
// CHECK: :[[@LINE+3]]:{{.*}} (scalar-carried)
// CHECK: :[[@LINE+3]]:3: remark: fused 2 loops of 'scale', so
void two_chains(PARAMETERS) {
  scale(n, a, by); by = total(n, a);
  scale(n, a, by);
  scale(n, a, by + 1);
}

#define FOUR scale(n, a, by++); scale(n, a, by++); scale(n, a, by++); scale(n, a, by++);
// CHECK-COUNT-2: :[[@LINE+1]]:{{.*}} fused 8 loops
void long_chain(PARAMETERS) { FOUR FOUR FOUR FOUR }

// The caller's variable lives only between the calls.
typedef struct { float by, unused[8]; } Gain;
void apply(long n, float *a, const Gain *g) { float by = g->by; SCALE }
void by_value(long n, float *a, Gain g) { float by = g.by; SCALE }
// CHECK: :[[@LINE+2]]:3: remark: fused 2 loops of 'scale' and 'apply'
void temporaries(PARAMETERS) {
  scale(n, a, by);
  { Gain g = {by + 1}; apply(n, a, &g); }
  }

// CHECK: :[[@LINE+1]]:{{.*}} fused 2 loops of 'by_value'
void copies(long n, float *a, Gain *g) { by_value(n, a, g[0]); by_value(n, a, g[1]); }

void unrelated(PARAMETERS, float *b) {
  scale(n, a, by);
  scale(n, b, by);
}

// The second chain takes its size from a load in the first.
// CHECK: :[[@LINE+3]]:3: remark: fused 2 loops
// CHECK: :[[@LINE+6]]:3: remark: fused 2 loops
void shared_size(PARAMETERS, const int *half) {
  scale(n, a, by);
  long m = *half;
  scale(n, a, m);
  note(), note();
  scale(m, a + n, by);
  scale(m, a + n, -by);
}

// Two arrays in one allocation.
void add(long n, float *a, const float *b) {
  for (long i = 0; i < n; i++)
    a[i] += b[i];
}
// CHECK: :[[@LINE+2]]:3: remark: fused 2 loops of 'scale' and 'add', {{.*}} do not overlap
void halves(PARAMETERS, long half) {
  scale(n, a + half, by);
  add(n, a, a + half);
}
