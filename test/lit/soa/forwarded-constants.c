// A link may inline a store next to a load, and then fold a multiply-add with
// one layout but not with the other.
// DEFINE: %{cc} = %weft_clang --target=x86_64-linux-gnu -O2 -S -emit-llvm -o /dev/null \
// DEFINE:   -Rpass=weft-soa -Rpass-missed=weft-soa %s
// RUN: %{cc} -DFACTOR=0.1 2>&1 | FileCheck %s --check-prefix=KEPT
// RUN: %{cc} -DFACTOR=0.1 -ffp-contract=fast 2>&1 | FileCheck %s --check-prefix=SPLIT
// RUN: %{cc} -DFACTOR=unknown 2>&1 | FileCheck %s --check-prefix=SPLIT
// RUN: %{cc} -DFACTOR=0.1 -DAFTER_LOOP -mllvm -weft-force 2>&1 \
// RUN:   | FileCheck %s --check-prefix=SPLIT
#include "Inputs/body.h"

static Body bodies[10000];

void set(int i, double unknown) { bodies[i].x = FACTOR; }

LOCAL double get(long i) {
#ifdef AFTER_LOOP
  while (bodies[i].mass > 0)
    i = i * 2 + 1;
#endif
  return bodies[i].x;
}
double use(int i) { return get(i) * 10 - 1; }

// KEPT: remark: array of 'Body' not split{{.*}} (early-rounding)
// SPLIT: remark: split the array of 'Body'
void move(int n) {
  for (int i = 0; i < n; i++)
    bodies[i].x = bodies[i].x * 10 - 1;
}
