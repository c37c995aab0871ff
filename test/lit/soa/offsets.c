// Each access needs a known offset in its element, or a known range.
// RUN: %weft_clang --target=x86_64-linux-gnu -O2 -g -S -emit-llvm -o /dev/null %s \
// RUN:   -Rpass=weft-soa -Rpass-missed=weft-soa -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
#include "Inputs/body.h"

typedef struct {
  double mass, past[4];
} Tracked;
static Tracked bounded[10000], unbounded[10000];
static Body flat[10000];

double within_field(int n, unsigned k) {
  // CHECK: :[[@LINE+1]]:3: remark: split the array of 'Tracked' into 2 arrays
  GROW(bounded, n);
  return bounded[n].past[k % 4];
}

double any_field(int n, int k) {
  // CHECK: :[[@LINE+1]]:3: {{.*}} meant by a read in 'any_field', at line [[@LINE+2]]; {{.*}} (struct-bytes-used)
  GROW(unbounded, n);
  return unbounded[n].past[k];
}

char any_byte(int n, int k) {
  // CHECK: :[[@LINE+1]]:3: {{.*}} meant by a read in 'any_byte'{{.*}} (struct-bytes-used)
  GROW(flat, n);
  return ((char *)flat)[k];
}
