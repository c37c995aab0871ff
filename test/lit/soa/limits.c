// Past a limit of the analysis, an array counts as escaped.
// RUN: %weft_clang --target=x86_64-linux-gnu -O2 -g -S -emit-llvm -o /dev/null %s \
// RUN:   -Rpass=weft-soa -Rpass-missed=weft-soa -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
#include "Inputs/body.h"

#define TWICE(what) what what
#define EIGHT(what) TWICE(TWICE(TWICE(what)))

LOCAL void grow_few(Body *bodies, int n) {
  // CHECK-DAG: :[[@LINE+1]]:3: remark: split
  GROW(bodies, n);
}
void few(int n) { TWICE(EIGHT(grow_few(calloc(n, sizeof(Body)), n);)) }

LOCAL void grow_many(Body *bodies, int n) {
  // CHECK-DAG: :[[@LINE+1]]:3: {{.*}} (pointers-too-complex)
  GROW(bodies, n);
}
void many(int n) { EIGHT(EIGHT(grow_many(calloc(n, sizeof(Body)), n);)) }

// The last array does not fit among the targets of a parameter.
double seen;
LOCAL void peek(Body *bodies) { seen = bodies->x; }
void crowded(int n) {
  TWICE(TWICE(EIGHT(peek(calloc(n, sizeof(Body)));)))
  Body *last = calloc(n, sizeof(Body));
  // CHECK-DAG: :[[@LINE+1]]:3: {{.*}} (pointers-too-complex)
  GROW(last, n);
  peek(last);
}

// The pointer does not fit among the places of its holder.
static Body held[10000];
void full(int n) {
  volatile struct { int counts[256]; Body *bodies; } holder;
  volatile int *count = holder.counts;
  TWICE(TWICE(EIGHT(EIGHT(*count++ = n;))))
  holder.bodies = held;
  // CHECK-DAG: :[[@LINE+1]]:3: {{.*}} (pointers-too-complex)
  GROW(held, n);
  seen = holder.bodies[n].x + holder.counts[n];
}
