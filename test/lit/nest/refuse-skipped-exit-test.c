// The loop goes on past n until the data lets it reach its test.

// RUN: %weft_clang -O2 -g -S -emit-llvm -o /dev/null %s -mllvm -weft-force \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s

void f(long n, double (*restrict a)[64], double (*restrict b)[64], int *stop) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}}(unknown-trip-count)
  for (long j = 0; j < 64; j++)
    for (long i = 0;; i++) {
      a[i][j] += 1;
      if (stop[i]) {
        b[i][j] = 2;
        if (i >= n)
          break;
      }
    }
}
