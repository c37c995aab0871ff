// On the x87, a sum that moves from a register to memory is rounded.

// RUN: %weft_clang --target=i386-linux-gnu -march=i386 -O3 -S %s -o /dev/null \
// RUN:   -Rpass=weft -Rpass-missed=weft 2>&1 | FileCheck %s --check-prefix=X87
// RUN: %weft_clang --target=i386-linux-gnu -march=pentium4 -O3 -S %s -o /dev/null \
// RUN:   -Rpass=weft -Rpass-missed=weft 2>&1 | FileCheck %s --check-prefix=SSE

// X87: remark: {{.*}}(excess-precision)
// SSE: remark: {{.*}}jammed
void f(int n, double a[n][n], double *sums) {
  for (int j = 0; j < n; j++) {
    double sum = 0;
    for (int i = 0; i < n; i++)
      sum += a[i][j];
    sums[j] = sum;
  }
}
