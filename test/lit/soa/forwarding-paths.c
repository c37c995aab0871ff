// A split lets LLVM forward more stores. A constant must not get that way to a
// multiply-add or a math call, which it folds to other bits than the machine computes.
// DEFINE: %{ir} = clang --target=x86_64-linux-gnu -O1 -fno-math-errno -Xclang -disable-llvm-passes \
// DEFINE:   -S -emit-llvm -o - %s
// DEFINE: %{soa} = %weft_opt -passes='function(sroa,early-cse,loop-mssa(licm)),weft-soa' -weft-force \
// DEFINE:   -disable-output -pass-remarks=weft -pass-remarks-missed=weft 2>&1 | FileCheck %s

// A math call, unless its result is exact, it is free to round, or it gets another field.
// RUN: %{ir} -D'USE=expf(bodies[k].x)' | %{soa} --check-prefix=MATH
// RUN: %{ir} -D'USE=expf(bodies[k].x)' -fapprox-func | %{soa} --check-prefix=SPLIT
// RUN: %{ir} -D'USE=floorf(bodies[k].x)' | %{soa} --check-prefix=SPLIT
// RUN: %{ir} -D'USE=expf(bodies[k].y)' | %{soa} --check-prefix=SPLIT

// Through a parameter.
// RUN: %{ir} -D'USE=stretch(bodies[k].x)' | %{soa}

// In a loop that stays at one element, or in one that inlining may bring the store into.
// RUN: %{ir} -D'EACH=bodies[k].x * 10 - 1' | %{soa}
// RUN: %{ir} -D'EACH=(set(i), bodies[i].x * 10 - 1)' | %{soa}
// RUN: %{ir} -D'EACH=bodies[i].x * 10 - 1' | %{soa} --check-prefix=SPLIT

// The loop reads back what it has stored, after a store that may hit it. Zero is exact only as a factor.
// DEFINE: %{back} = %{ir}  -D'EACH=(bodies[i].y = STORED, bodies[k].y = 7 * n, READ)'
// RUN: %{back} -DSTORED=0.1 -D'READ=bodies[i].y * 10 - n' | %{soa}
// RUN: %{back} -DSTORED=0 -D'READ=(bodies[i].y + 0.1) * 10 - n' | %{soa}
// RUN: %{back} -DSTORED=0 -D'READ=bodies[i].y * 10 - n' | %{soa} --check-prefix=SPLIT

// LLVM may vectorize and unroll a short loop once the array is split, and its index is then constant.
// RUN: %{ir} -D'EACH=i * 0.1 - k' -DCOUNT=16 | %{soa}
// RUN: %{ir} -D'EACH=i * 0.1 - k' | %{soa} --check-prefix=SPLIT

// MATH: not split{{.*}}exp{{.*}} (early-rounding)
// CHECK: not split{{.*}}multiply-add{{.*}} (early-rounding)
// SPLIT: split the array
#include "Inputs/body.h"

float expf(float), floorf(float);
static Body bodies[10000];

void set(int i) { bodies[i].x = 0.1; }
void grow(int n) { GROW(bodies, n); }

#ifdef USE
static double stretch(double x) { return x * 10 - 1; }
double use(int k) { return USE; }
#else
void each(int n, int k) {
#ifdef COUNT
  n = COUNT;
#endif
  for (int i = 0; i < n; i++)
    bodies[i].y = EACH;
}
#endif
