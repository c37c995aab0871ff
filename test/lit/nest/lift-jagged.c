// Rows that come from a table are scanned by the guard.

// RUN: %weft_clang -O2 -g -S -emit-llvm -o /dev/null %s -mllvm -weft-force \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s

void f(long n, double **a, double **b) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}}reordered loops (j, i) to (i, j)
  for (long j = 0; j < n; j++)
    for (long i = 0; i < n; i++)
      b[i][j] += a[i][j];
}
