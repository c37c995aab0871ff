// An access must be able to find the start of its block.
// RUN: %weft_clang --target=x86_64-linux-gnu -O2 -g -S -emit-llvm -o /dev/null %s \
// RUN:   -Rpass=weft-soa -Rpass-missed=weft-soa -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
#include "Inputs/body.h"

static Body ranged[10000], passed[10000], kept[10000], *chosen;

// The end is only compared.
LOCAL void grow(Body *first, Body *last) {
  // CHECK: :[[@LINE+1]]:3: remark: split
  for (Body *p = first; p != last; p++)
    p->mass *= 2;
}
void range(int n) { grow(ranged, ranged + n); }

LOCAL void move(Body *body) { body->x += body->y; }
void pass(int n) {
  // CHECK: :[[@LINE+1]]:3: {{.*}} is passed to 'move'{{.*}} (element-address-kept)
  GROW(passed, n);
  move(&passed[n]);
}

double recall(void) { return chosen->x; }
void keep(int n) {
  // CHECK: :[[@LINE+1]]:3: {{.*}} is kept in memory for 'recall'{{.*}} (element-address-kept)
  GROW(kept, n);
  chosen = &kept[n];
}
