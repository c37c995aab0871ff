// A bound that the nest is sure to store to is data.

// RUN: %weft_clang -O2 -g -S -emit-llvm -o /dev/null %s -mllvm -weft-force \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s

void f(long m, long *n, long *a) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}}(loop-under-condition)
  for (long j = 0; j < m; j++)
    for (long i = 0; i < *n; i++) {
      *n = a[i];
      a[i * m + j] = 0;
    }
}
