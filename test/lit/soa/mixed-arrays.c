// Arrays that one access may reach change together, so all must be able to.
// RUN: %weft_clang --target=x86_64-linux-gnu -O2 -g -S -emit-llvm -o /dev/null %s \
// RUN:   -Rpass=weft-soa -Rpass-missed=weft-soa -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
#include "Inputs/body.h"

static Body first[10000], second[20000], third[10000];

LOCAL void grow_known(Body *bodies, int n) {
  // CHECK-DAG: :[[@LINE+1]]:3: remark: split
  GROW(bodies, n);
}
void known(int n) {
  grow_known(first, n);
  grow_known(second, n);
  grow_known(calloc(n, sizeof(Body)), n);
}

LOCAL void grow_foreign(Body *bodies, int n) {
  // CHECK-DAG: :[[@LINE+1]]:3: {{.*}} through the parameters of 'foreign'{{.*}} (struct-array-visible)
  GROW(bodies, n);
}
void foreign(int n, Body *other) {
  grow_foreign(third, n);
  grow_foreign(other, n);
}

LOCAL void grow_stack(Body *bodies, int n) {
  // CHECK-DAG: :[[@LINE+1]]:3: {{.*}} may be on the stack{{.*}} (struct-array-storage)
  GROW(bodies, n);
}
double stack(int n) {
  Body few[8] = {{1}};
  grow_stack(few, n % 8);
  grow_stack(calloc(n, sizeof(Body)), n);
  return few[0].mass;
}
