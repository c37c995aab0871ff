// A split changes which iterations get the vector form of a math function.
// DEFINE: %{cc} = %weft_clang --target=x86_64-linux-gnu -O2 -S -emit-llvm -o /dev/null \
// DEFINE:   -fno-math-errno -Rpass=weft-soa -Rpass-missed=weft-soa %s
// RUN: %{cc} -fveclib=libmvec 2>&1 | FileCheck %s --check-prefix=KEPT
// RUN: %{cc} -fveclib=libmvec -fapprox-func 2>&1 | FileCheck %s --check-prefix=SPLIT
// RUN: %{cc} 2>&1 | FileCheck %s --check-prefix=SPLIT
#include "Inputs/body.h"

static Body bodies[10000];

// KEPT: remark: array of 'Body' not split{{.*}}sin{{.*}} (struct-access-fixed)
// SPLIT: remark: split the array of 'Body'
void swing(int n) {
  for (int i = 0; i < n; i++)
    bodies[i].x = __builtin_sin(bodies[i].x);
}
