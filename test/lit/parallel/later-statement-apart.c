// As in first-row-apart.c, but the value that no thread would see is not one that the loop's first
// statement uses.
// RUN: %weft_clang --target=x86_64-linux-gnu -O3 -mllvm -weft-parallel -mllvm -weft-force \
// RUN:   -mllvm -weft-count-runs -S -emit-llvm -o - %s | FileCheck %s
// REQUIRES: llvm-22

// CHECK: define {{.*}} @edges(
// CHECK: weft_fast_runs
// CHECK-NOT: define internal
struct grid {
  int n, m, *in, *out;
};

void edges(struct grid *g) {
  for (int i = 0; i < g->m; i++)
    for (int j = 0; j < g->n; j++) {
      int sum = g->in[j * g->m + i];
      if (i + 1 < g->m)
        sum -= (signed char)g->in[j * g->m + i + 1];
      if (j + 1 < g->n)
        sum += (signed char)g->in[(j + 1) * g->m + i];
      if (0 < i)
        sum += (signed char)g->in[j * g->m + i - 1];
      g->out[j * g->m + i] = sum;
    }
  for (int i = 1; i < g->m - 1; i++)
    for (int j = 1; j < g->n - 1; j++)
      g->out[j * g->m + i] =
          (signed char)g->out[(j - 1) * g->m + i - 1] - (signed char)g->in[j * g->m + i];
}
