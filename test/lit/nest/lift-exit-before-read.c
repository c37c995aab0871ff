// The guard knows that the exit is not taken by the time it reads the offset.

// RUN: %weft_clang -O2 -g -S -emit-llvm -o /dev/null %s -mllvm -weft-force \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s

_Noreturn void fail(void);

void f(long n, long *restrict out, long *a, long *offset, long **limit) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}}reordered loops (j, i) to (i, j)
  for (long j = 0; j < 64; j++) {
    if (j >= **limit)
      fail();
    if (j > 0)
      out[j] = a[j + *offset];
    for (long i = 1; i < n; i++)
      out[i * 64 + j] += a[i * 64 + j];
  }
}
