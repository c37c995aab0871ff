// The guard tests that all rows are as long as the first.

// RUN: %weft_clang -O2 -g -S -emit-llvm -o /dev/null %s -mllvm -weft-force \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s

struct row {
  double *begin, *end;
};

void f(long n, const struct row *a, double *restrict b) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}}reordered loops (j, i) to (i, j)
  for (long j = 0; j < n; j++)
    for (long i = 0; i < a[j].end - a[j].begin; i++)
      b[i * n + j] = a[j].begin[i];
}
