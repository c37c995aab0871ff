// AArch64 rounds the products of a sum in a vector loop, and not in a scalar
// one, so no loop around such a sum may change.

// RUN: %weft_clang --target=aarch64-linux-gnu -O3 -S %s -o /dev/null \
// RUN:   -Rpass=weft -Rpass-missed=weft 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FUSED --implicit-check-not=remark:
// RUN: %weft_clang --target=aarch64-linux-gnu -O3 -S %s -o /dev/null \
// RUN:   -ffp-contract=off -Rpass=weft 2>&1 | FileCheck %s --check-prefix=APART

// FUSED: remark: {{.*}}(fused-sum-rounding)
// APART: remark: {{.*}}jammed
void f(int n, double a[n][n], double *x, double *y) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      y[j] += a[i][j] * x[i];
}
