// The fast version does not allocate a temporary that it does not use.

// RUN: %weft_clang -O2 -S -emit-llvm -fno-discard-value-names -o - %s \
// RUN:   -mllvm -weft-force -mllvm -weft-count-runs | FileCheck %s

// The one allocation is in the block that counts a run of the original loops.
// CHECK-LABEL: define {{.*}} @f(
// CHECK-NOT: @malloc(
// CHECK: store volatile {{.*}} @weft_original_runs
// CHECK-NEXT: @malloc(
// CHECK-NOT: @malloc(
// CHECK: {{^}}}

void *malloc(__SIZE_TYPE__);
void free(void *);

void f(long n, double *a, double *b) {
  double *t = malloc(n * sizeof *t);
  for (long i = 0; i < n; i++)
    t[i] = a[i] * 2;
  for (long i = 0; i < n; i++)
    b[i] = t[i] + 1;
  free(t);
}
