// The name "first" means the input in even steps and the output in odd ones.

// RUN: %weft_clang -O2 -g -S -emit-llvm -o /dev/null %s -mllvm -weft-force \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s

void f(long steps, long n, double *a, double *b) {
  double *first = a;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}}(pointer-varies)
  for (long t = 0; t < steps; t++) {
    for (long j = 1; j < n; j++)
      for (long i = 1; i < n; i++)
        b[i * n + j] = a[i * n + j - 1] + first[(i - 1) * n + j];
    double *next = a;
    a = b;
    b = next;
  }
}
