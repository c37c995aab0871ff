// The guard cannot tell whether the data makes the program abort.

// RUN: %weft_clang -O2 -g -S -emit-llvm -o /dev/null %s -mllvm -weft-force \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s

_Noreturn void fail(void);

void f(long n, long size, double *a) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}}(early-exit)
  for (long j = 0; j < n; j++)
    for (long i = 0; i < n; i++) {
      if (a[i * n + j] > size)
        fail();
      a[i * n + j] += 1;
    }
}
