// AArch64 rounds the products of a sum only in the vector loop, so rows would
// change which of them are rounded. x86 does not vectorize the sum.
// RUN: %weft_clang -O2 -Rpass=weft-ivsr --target=aarch64-linux-gnu -S -o /dev/null %s 2>&1 | count 0
// RUN: %weft_clang -O2 -Rpass=weft-ivsr --target=aarch64-linux-gnu -ffp-contract=off -S -o /dev/null %s 2>&1 | FileCheck %s
// RUN: %weft_clang -O2 -Rpass=weft-ivsr --target=x86_64-linux-gnu -S -o /dev/null %s 2>&1 | FileCheck %s

// CHECK: split the loop into rows and columns

double sum_of_products(int n, int w, double *a, double *b) {
  double sum = 0;
  for (int i = 0; i < n; i++)
    sum += a[i / w] * b[i % w];
  return sum;
}
