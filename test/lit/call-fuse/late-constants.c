// The link forwards the stores to the loads, and would round the product if it were in the caller.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %weft_clang -O3 -flto -c %s -o chain.o
// RUN: clang -O3 -flto -fuse-ld=lld -shared -Wl,-Bsymbolic chain.o -Wl,--load-pass-plugin=%plugin \
// RUN:   -Rpass=weft-call-fuse -Rpass-missed=weft-call-fuse 2>&1 | FileCheck %s
// CHECK-NOT: fused 2 loops
// CHECK: not fused through calls: {{.*}}multiply-add
#include "Inputs/sweeps.h"

#define FOUR note(); note(); note(); note();

__attribute__((visibility("hidden"))) int tracing;
static float rate, span;

__attribute__((visibility("hidden"))) void decay(long n, float *restrict a, float base) {
  if (tracing) { FOUR FOUR FOUR FOUR FOUR FOUR FOUR FOUR }
  float by = rate * span + base;
  SCALE
}

void set(int on, float x, float y) { tracing = on, rate = x, span = y; }

void chain(long n, float *restrict a, float base) {
  rate = 0.1f, span = 0.3f;
  decay(n, a, base);
  decay(n, a, base);
}
