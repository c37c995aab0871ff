// A long copy needs the same layout, and the same field, on both sides.
// RUN: %weft_clang --target=x86_64-linux-gnu -O2 -g -S -emit-llvm -o /dev/null %s \
// RUN:   -Rpass=weft-soa -Rpass-missed=weft-soa -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
#include "Inputs/body.h"

static Body live[10000], saved[10000], shifted[10000], exported[10000];

double save(int n) {
  // CHECK: :[[@LINE+1]]:3: remark: split
  GROW(live, n);
  __builtin_memcpy(saved, live + 1, n * sizeof(Body));
  return saved[n / 2].x;
}

void shift(int n) {
  // CHECK: :[[@LINE+1]]:3: {{.*}} meant by a copy in 'shift'{{.*}} (struct-bytes-used)
  GROW(shifted, n);
  __builtin_memmove(&shifted[0].x, &shifted[0].y, n * sizeof(Body));
}

void export(int n, void *out) {
  // CHECK: :[[@LINE+1]]:3: {{.*}} meant by a copy in 'export'{{.*}} (struct-bytes-used)
  GROW(exported, n);
  __builtin_memcpy(out, exported, n * sizeof(Body));
}
