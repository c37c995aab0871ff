// An array that was filled with a function of the index is a subscript like any
// other.

// RUN: %weft_clang -O2 -g -S -emit-llvm -o /dev/null %s -mllvm -weft-force \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s

void f(long n, long *restrict at, double *restrict a) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}}fused 2 loops
  for (long i = 0; i < n; i++)
    at[i] = 2 * i;
  for (long i = 0; i < n; i++)
    a[at[i]] += 1;
}
