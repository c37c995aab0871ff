// No array may escape, itself or through what holds it.
// RUN: %weft_clang --target=x86_64-linux-gnu -O2 -g -S -emit-llvm -o /dev/null %s \
// RUN:   -Rpass=weft-soa -Rpass-missed=weft-soa -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
#include "Inputs/body.h"

struct Holder {
  int count;
  Body *bodies;
};
void show(double);
void keep(void *);

LOCAL void peek(struct Holder *holder) { show(holder->bodies[holder->count].x); }

void stays(int n) {
  struct Holder holder = {n / 2, calloc(n, sizeof(Body))};
  // CHECK: :[[@LINE+1]]:3: remark: split the array of 'Body' into 2 arrays, so that this loop walks over only 'mass' (8 of 32 bytes)
  GROW(holder.bodies, n);
  peek(&holder);
}

void passed(int n) {
  Body *bodies = calloc(n, sizeof(Body));
  // CHECK: :[[@LINE+1]]:3: remark: array of 'Body' not split, though this loop uses only 'mass' (8 of 32 bytes): a call to 'keep' in 'passed' gets {{.*}}, at line [[@LINE+2]]; {{.*}} (struct-array-passed)
  GROW(bodies, n);
  keep(&bodies[3].y);
}

void holder_passed(int n) {
  struct Holder holder = {n, calloc(n, sizeof(Body))};
  // CHECK: :[[@LINE+1]]:3: {{.*}} a call to 'keep' in 'holder_passed' {{.*}} (struct-array-passed)
  GROW(holder.bodies, n);
  keep(&holder);
}

Body *returned(int n) {
  Body *bodies = calloc(n, sizeof(Body));
  // CHECK: :[[@LINE+1]]:3: {{.*}} through the result of 'returned'{{.*}} (struct-array-visible)
  GROW(bodies, n);
  return bodies;
}

Body *shared;
void published(int n) {
  shared = calloc(n, sizeof(Body));
  // CHECK: :[[@LINE+1]]:3: {{.*}} through 'shared'{{.*}} (struct-array-visible)
  GROW(shared, n);
}

void stored(int n, Body **out) {
  Body *bodies = *out = calloc(n, sizeof(Body));
  // CHECK: :[[@LINE+1]]:3: {{.*}} through a pointer that 'stored' stores{{.*}} (struct-array-visible)
  GROW(bodies, n);
}
