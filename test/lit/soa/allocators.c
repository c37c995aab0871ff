// A function that only checks what malloc returns allocates like malloc.
// RUN: %weft_clang --target=x86_64-linux-gnu -O2 -g -S -emit-llvm -o /dev/null %s \
// RUN:   -Rpass=weft-soa -Rpass-missed=weft-soa -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
#include "Inputs/body.h"

void *realloc(void *, size_t);
_Noreturn void fail(size_t);

LOCAL void *checked(size_t size) {
  void *block = malloc(size);
  if (!block)
    fail(0);
  return block;
}
void *other(size_t size) { return checked(size); }

double wrapped(int n) {
  Body *bodies = checked(n * sizeof(Body));
  // CHECK: :[[@LINE+1]]:3: remark: split
  GROW(bodies, n);
  return bodies[n / 2].mass;
}

// This one would report another size, so all that it returns is one array.
LOCAL void *telling(size_t size) {
  void *block = malloc(size);
  if (!block)
    fail(size);
  return block;
}
void *another(size_t size) { return telling(size); }

double told(int n) {
  Body *bodies = telling(n * sizeof(Body));
  // CHECK: :[[@LINE+1]]:3: {{.*}} the result of 'another'{{.*}} (struct-array-visible)
  GROW(bodies, n);
  return bodies[n / 2].mass;
}

void grown(int n) {
  Body *bodies = calloc(n, sizeof(Body));
  // CHECK: :[[@LINE+1]]:3: {{.*}} a call to 'realloc' {{.*}} (struct-array-passed)
  GROW(bodies, n);
  fail(((Body *)realloc(bodies, 2 * n * sizeof(Body)))->mass);
}
