// The conditions on rounding also hold through other memory, and through the
// functions that a link may yet inline.
// DEFINE: %{ir} = clang -O1 -Xclang -disable-llvm-passes -S -emit-llvm -o - %s
// DEFINE: %{soa} = %weft_opt -passes='function(sroa,instcombine<no-verify-fixpoint>),weft-soa' \
// DEFINE:   -weft-force -disable-output -pass-remarks=weft -pass-remarks-missed=weft
// RUN: %{ir} --target=x86_64-linux-gnu -DFACTOR=0.1 | %{soa} 2>&1 | FileCheck %s --check-prefix=EARLY
// RUN: %{ir} --target=x86_64-linux-gnu -DFACTOR=0.1 -DCOPY | %{soa} 2>&1 \
// RUN:   | FileCheck %s --check-prefix=EARLY
// RUN: %{ir} --target=x86_64-linux-gnu -DFACTOR=unknown | %{soa} 2>&1 | FileCheck %s --check-prefix=SPLIT
// RUN: %{ir} --target=aarch64-linux-gnu -DFACTOR=unknown -DSUM='add(sum, bodies[i].mass)' | %{soa} 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FUSED
// RUN: %{ir} --target=aarch64-linux-gnu -DFACTOR=unknown -DSUM='sum + get(i) * 3' | %{soa} 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FUSED
// RUN: %{ir} --target=aarch64-linux-gnu -DFACTOR=unknown -DSUM='sum + get(i)' | %{soa} 2>&1 \
// RUN:   | FileCheck %s --check-prefix=SPLIT

// EARLY: not split{{.*}} (early-rounding)
// FUSED: not split{{.*}} (fused-sum-rounding)
// SPLIT: split the array
#include "Inputs/body.h"

static Body bodies[10000];
Body picked;

void set(int i, double unknown) { bodies[i].x = FACTOR; }

void pick(int i) {
#ifdef COPY
  picked = bodies[i];
#else
  picked.x = bodies[i].x;
#endif
}
double use(void) { return picked.x * 10 - 1; }

void grow(int n) {
  for (int i = 0; i < n; i++)
    bodies[i].mass *= 2;
}

#ifdef SUM
static double add(double sum, double mass) { return sum + mass * 3; }
static double get(int i) { return bodies[i].mass; }

double total(int n) {
  double sum = 0;
  for (int i = 0; i < n; i++)
    sum = SUM;
  return sum;
}
#endif
