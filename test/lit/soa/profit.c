// Nothing is said where no loop would gain, and nothing done where none pays.
// RUN: %weft_clang --target=x86_64-linux-gnu -O2 -g -S -emit-llvm -o /dev/null %s \
// RUN:   -Rpass=weft-soa -Rpass-missed=weft-soa -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
#include "Inputs/body.h"

static Body whole[10000], tiny[100], brief[10000], cold[10000], mixed[10000];

void uses_most(int n) {
  for (int i = 0; i < n; i++)
    whole[i].mass += whole[i].x * whole[i].y;
}

void fits_in_cache(int n) { GROW(tiny, n); }

void few_iterations(int n) { GROW(brief, n & 31); }

__attribute__((cold)) void rarely(int n) { GROW(cold, n); }

double many_short(int n, const int *counts) {
  Body **lists = malloc(n * sizeof *lists);
  for (int k = 0; k < n; k++)
    lists[k] = calloc(counts[k], sizeof(Body));
  for (int k = 0; k < n; k++)
    // CHECK: :[[@LINE+1]]:5: {{.*}} (split-would-not-pay)
    GROW(lists[k], counts[k]);
  return lists[0]->mass;
}

void scattered(int n, const int *at) {
  // CHECK: :[[@LINE+1]]:3: {{.*}} (split-would-not-pay)
  GROW(mixed, n);
  for (int i = 0; i < n; i++)
    mixed[at[i]].x += mixed[at[i]].mass;
}

// Its callers are in other files, and so are their loops.
static Body table[10000];
double look_up(int i) { return table[i].mass + table[i].z; }
// CHECK: :[[@LINE+1]]:21: {{.*}} (split-would-not-pay)
void reset(int n) { GROW(table, n); }
