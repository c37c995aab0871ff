// AArch64 rounds the products of a sum only in the vector loop, so no version may
// keep the sum in a register. x86 does not vectorize the sum.
// DEFINE: %{licm} = %weft_clang -O2 -Rpass=weft-licm -S -o /dev/null %s
// RUN: %{licm} --target=aarch64-linux-gnu 2>&1 | count 0
// RUN: %{licm} --target=aarch64-linux-gnu -ffp-contract=off 2>&1 | FileCheck %s
// RUN: %{licm} --target=x86_64-linux-gnu 2>&1 | FileCheck %s

// CHECK: made a version of the loop

void sum_and_clear(long n, double *sum, double *a, double *b) {
  for (long i = 0; i < n; i++) {
    *sum += a[i] * b[i];
    a[i] = 0;
  }
}
