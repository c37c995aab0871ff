// What the fast version may not leave out, or the original loops do without.

// RUN: %weft_clang --target=x86_64-linux-gnu -O2 -S -emit-llvm -fno-discard-value-names -o - %s \
// RUN:   -mllvm -weft-force -mllvm -weft-count-runs | FileCheck %s

void *malloc(__SIZE_TYPE__), *memset(void *, int, __SIZE_TYPE__), free(void *);

#define LOOPS(from)                                                            \
  for (long i = from; i < n; i++) t[i] = a[i] * 2;                             \
  for (long i = 0; i < n; i++) b[i] = t[i] + 1

// The original loops may read what was cleared, or set.
// CHECK-LABEL: define {{.*}} @cleared(
// CHECK: @weft_original_runs
// CHECK: call {{.*}}{{@llvm.memset|@calloc}}
void cleared(long n, long m, long all, double *restrict a, double *restrict b) {
  double *t = malloc(all * sizeof *t);
  memset(t, 0, n * sizeof *t);
  LOOPS(0);
  free(t);
}

// CHECK-LABEL: define {{.*}} @preset(
// CHECK: store double 7.0
void preset(long n, long m, double *restrict a, double *restrict b) {
  double *t = malloc(n * sizeof *t);
  t[m] = 7;
  LOOPS(0);
  free(t);
}

// The second loop can be reached without passing the guard.
// CHECK-LABEL: define {{.*}} @skipped(
// CHECK: @malloc(
// CHECK: @weft_fast_runs
void skipped(long n, long m, double *restrict a, double *restrict b) {
  double *t = malloc(n * sizeof *t);
  LOOPS(m);
  free(t);
}
