// An address is followed through integers. Only a distance is just a number.
// RUN: %weft_clang --target=x86_64-linux-gnu -O2 -g -S -emit-llvm -o /dev/null %s \
// RUN:   -Rpass=weft-soa -Rpass-missed=weft-soa -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
#include "Inputs/body.h"

void show(long);
static Body measured[10000], printed[10000], masked[10000];

void distance(int n) {
  // CHECK: :[[@LINE+1]]:3: remark: split
  GROW(measured, n);
  Body *p = measured;
  while (p->mass < n)
    p++;
  show(p - measured);
}

void address(int n) {
  // CHECK: :[[@LINE+1]]:3: {{.*}} a call to 'show' {{.*}} (struct-array-passed)
  GROW(printed, n);
  show((long)&printed[n] ^ 1);
}

double arithmetic(int n) {
  // CHECK: :[[@LINE+1]]:3: {{.*}} (struct-bytes-used)
  GROW(masked, n);
  return *(double *)((long)&masked[n] & ~63L);
}
