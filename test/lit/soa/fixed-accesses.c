// Volatile and atomic accesses, and functions that are not optimized, stay.
// RUN: %weft_clang --target=x86_64-linux-gnu -O2 -g -S -emit-llvm -o /dev/null %s \
// RUN:   -Rpass=weft-soa -Rpass-missed=weft-soa -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
#include "Inputs/body.h"

static Body plain[10000], watched[10000], shared[10000], debugged[10000];

double read_plain(int n) {
  // CHECK: :[[@LINE+1]]:3: remark: split
  GROW(plain, n);
  return plain[n].x;
}

double read_volatile(int n) {
  // CHECK: :[[@LINE+1]]:3: {{.*}} (struct-access-fixed)
  GROW(watched, n);
  return *(volatile double *)&watched[n].x;
}

long read_atomic(int n) {
  // CHECK: :[[@LINE+1]]:3: {{.*}} (struct-access-fixed)
  GROW(shared, n);
  return __atomic_load_n((long *)&shared[n].x, __ATOMIC_ACQUIRE);
}

__attribute__((optnone, noinline)) double look(int n) { return debugged[n].x; }
void grow_debugged(int n) {
  // CHECK: :[[@LINE+1]]:3: {{.*}} a read in 'look' {{.*}} (struct-access-fixed)
  GROW(debugged, n);
}
