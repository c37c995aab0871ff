// The table need not have an entry for a row that is off.

// RUN: %weft_clang -O2 -g -S -emit-llvm -o /dev/null %s -mllvm -weft-force \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s

void f(long n, double **a, const int *on) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}}(reloaded-under-condition)
  for (long j = 0; j < n; j++)
    for (long i = 0; i < n; i++)
      if (on[i])
        a[i][j] += 1;
}
