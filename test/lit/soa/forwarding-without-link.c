// When nothing will be inlined any more, a constant that leaves the array for other memory counts
// for all loads of that function, and for no others.
// DEFINE: %{cc} = %weft_clang --target=x86_64-linux-gnu -O2 -S -emit-llvm -o /dev/null \
// DEFINE:   -mllvm -weft-force -Rpass=weft-soa -Rpass-missed=weft-soa %s
// RUN: %{cc} -DTO=*out -DFROM=*out 2>&1 | FileCheck %s --check-prefix=KEPT
// RUN: %{cc} -DTO=picked -DFROM=*out 2>&1 | FileCheck %s --check-prefix=KEPT
// RUN: %{cc} -DTO=*out -DFROM=unknown 2>&1 | FileCheck %s --check-prefix=SPLIT
// KEPT: remark: array of 'Body' not split{{.*}} (early-rounding)
// SPLIT: remark: split the array of 'Body'
#include "Inputs/body.h"

static Body bodies[10000];
double picked;

void set(long i) { bodies[i].x = 0.1; }
void grow(int n) { GROW(bodies, n); }
double elsewhere(double *in) { return *in * 10 - 1; }

void before(long i, double *out) { *out = bodies[i].x; }
double use(long i, double *out, char *other, double unknown) {
  TO = bodies[i].x;
  *other = 1;
  return FROM * 10 - 1;
}
void after(long i, double *out) { *out = bodies[i].x; }
