// More ways for a constant to go through an array and into something that LLVM folds to other bits
// than the machine computes. Each case has its own array, which is split if LLVM is free to round.
// DEFINE: %{ir} = clang --target=x86_64-linux-gnu -O1 -gline-tables-only -fno-math-errno \
// DEFINE:   -Xclang -disable-llvm-passes -S -emit-llvm -o - %s
// DEFINE: %{soa} = %weft_opt -passes='function(sroa,early-cse),weft-soa' -weft-force \
// DEFINE:   -disable-output -pass-remarks=weft -pass-remarks-missed=weft 2>&1
// RUN: %{ir} | %{soa} | FileCheck %s
// RUN: %{ir} -ffp-contract=fast -fapprox-func | %{soa} | FileCheck %s --check-prefix=FREE
// FREE-COUNT-5: split the array
#include "Inputs/body.h"

#define ARRAY(name) static Body name[10000]; void grow_##name(int n) { GROW(name, n); }
double acos(double);
long data(void);

static const Body origin = {1, 0.1};
// CHECK-DAG: :[[@LINE+1]]:{{.*}} not split{{.*}} (early-rounding)
ARRAY(copied)
void set_copied(long i) { copied[i] = origin; }
double use_copied(long k) { return copied[k].x * 10 - 1; }

// CHECK-DAG: :[[@LINE+1]]:{{.*}} not split{{.*}} (early-rounding)
ARRAY(filled)
void set_filled(long i) { __builtin_memset(&filled[i], 63, sizeof(Body)); }
double use_filled(long k) { return filled[k].x * 10 - 1; }

// Zero is harmless only as a factor.
// CHECK-DAG: :[[@LINE+1]]:{{.*}} not split{{.*}} (early-rounding)
ARRAY(cleared)
void set_cleared(long i) { cleared[i].x = 0; }
double use_cleared(long k) { return acos(cleared[k].x); }

// An index that a branch picks is no remainder of a loop.
// CHECK-DAG: :[[@LINE+1]]:{{.*}} not split{{.*}} (early-rounding)
ARRAY(picked)
void set_picked(long i) { picked[i].x = 0.1; }
double use_picked(long k) { return picked[k < 0 ? data() : k].x * 10 - 1; }

// The loop reads back its own store, and hands the value on.
static double last;
// CHECK-DAG: :[[@LINE+1]]:{{.*}} not split{{.*}} (early-rounding)
ARRAY(relayed)
void relay(long n, long k) {
  for (long i = 0; i < n; i++) {
    relayed[i].x = 0.1;
    relayed[k].y = n;
    last = relayed[i].x;
  }
}
double use_relayed(void) { return last * 10 - 1; }
