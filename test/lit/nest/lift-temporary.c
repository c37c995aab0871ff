// Nothing else knows the array, so its stores can go.

// RUN: %weft_clang -O2 -g -S -emit-llvm -o /dev/null %s -mllvm -weft-force \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s

void *malloc(__SIZE_TYPE__);
void free(void *);

void f(long n, double *restrict a, double *restrict b) {
  double *t = malloc((n + 1) * sizeof *t);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}}forwarded what was stored in 't'
  for (long i = 0; i < n; i++)
    t[i] = a[i] * 2;
  for (long i = 0; i < n; i++)
    b[i] = t[i] + 1;
  free(t);
}
