// LLVM will forward the constant and fold the multiply-add, although the two addresses are not yet one.
// RUN: %as_written --target=x86_64-linux-gnu %s \
// RUN:   | %lift -passes=sroa,simplifycfg,weft-nest -disable-output 2>&1 | FileCheck %s
#include "Inputs/kernels.h"

#define STORE_AND_READ(at) FOR(i) FOR(j) { x[i + 1] = 0.3; b[j] = x[at] * 0.7 - 0.21; }
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(same_element) { STORE_AND_READ(i + 1) }
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
CASE(other_element) { STORE_AND_READ(j + m) }

// A guard for the first loop would take the address of `b`, which could then be `a`.
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(other_loop) { FOR(i) b[i] += h->begin[i];
  double *cell = *(double **)a;
  *cell = 0.3;
  b[m] = 1;
  *x = *cell * 0.7 - 0.21;
}
