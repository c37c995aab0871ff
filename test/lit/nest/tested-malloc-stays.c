// The program asks whether the allocation failed, so it must be made first.

// RUN: %weft_clang -O2 -S -emit-llvm -o - %s -mllvm -weft-force \
// RUN:   -mllvm -weft-count-runs | FileCheck %s

// CHECK-LABEL: define {{.*}} @f(
// CHECK-NOT: {{^ *br }}
// CHECK: @malloc(
// CHECK: @weft_fast_runs

void *malloc(__SIZE_TYPE__);
void free(void *);

int f(long n, double *a, double *b) {
  double *t = malloc(n * sizeof *t);
  if (!t)
    return 1;
  for (long i = 0; i < n; i++)
    t[i] = a[i] * 2;
  for (long i = 0; i < n; i++)
    b[i] = t[i] + 1;
  free(t);
  return 0;
}
