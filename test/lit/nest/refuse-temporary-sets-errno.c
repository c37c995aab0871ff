// The call whose value fills the temporary also sets errno, even for the
// element that nothing reads. So its statement stays.

// RUN: %weft_clang -O2 -g -S -emit-llvm -o /dev/null %s -mllvm -weft-force \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='remark: forwarded'

double log(double);

void f(double *restrict a, double *restrict b) {
  double t[4096];
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: fused 2 loops
  for (long i = 0; i < 4096; i++)
    t[i] = log(a[i]);
  for (long i = 1; i < 4096; i++)
    b[i] = t[i] + 1;
}
