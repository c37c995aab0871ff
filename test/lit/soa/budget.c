// Each round of the analysis moves the pointer by one slot. If the budget runs
// out first, it has yet to see that the array escapes.
// DEFINE: %{cc} = %weft_clang --target=x86_64-linux-gnu -O2 -S -emit-llvm -o /dev/null %s \
// DEFINE:   -Rpass=weft-soa -Rpass-missed=weft-soa
// RUN: %{cc} -D'REPEAT(what)=FOUR(what)' 2>&1 | FileCheck %s --check-prefix=SHORT
// RUN: %{cc} -D'REPEAT(what)=FOUR(FOUR(FOUR(FOUR(what))))' 2>&1 | FileCheck %s --check-prefix=LONG
#include "Inputs/body.h"

#define FOUR(what) what what what what

static Body bodies[10000];
void keep(Body *);

// SHORT: not split{{.*}} (struct-array-passed)
// LONG: not split{{.*}} (pointers-too-complex)
void grow(int n) { GROW(bodies, n); }

void push(void) {
  static Body *volatile queue[257];
  Body *volatile *slot = queue;
  keep(*slot);
  REPEAT(slot[0] = slot[1]; slot++;)
  *slot = bodies;
}
