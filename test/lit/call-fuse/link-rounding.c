// A caller that grows may no longer be inlined by the link, which would have rounded its product.
// RUN: %fuse_calls -march=x86-64-v3 -flto=thin -mllvm -weft-before-link %s -o %t.ll 2>&1 | FileCheck %s
#include "Inputs/sweeps.h"

void scale(PARAMETERS) { SCALE }
void shift(PARAMETERS) { SHIFT }

float one_block(PARAMETERS) {
  // CHECK: :[[@LINE+1]]:{{.*}} (link-may-round)
  scale(n, a, by);
  shift(n, a, by);
  return a[0] + 0.1f * by;
}

float no_product(PARAMETERS) {
  // CHECK: :[[@LINE+1]]:{{.*}} fused 2 loops
  scale(n, a, by);
  shift(n, a, by);
  return a[0] + by;
}
