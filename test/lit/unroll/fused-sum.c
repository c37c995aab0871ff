// AArch64 rounds the products of a sum only in the vector loop, so the loop
// must stay for the vectorizer. x86 does not vectorize the sum.
// RUN: %weft_clang -O2 -Rpass-missed=weft-unroll --target=aarch64-linux-gnu -S -o /dev/null %s 2>&1 | FileCheck %s --check-prefix=ORDERED
// RUN: %weft_clang -O2 -Rpass=weft-unroll --target=x86_64-linux-gnu -S -o /dev/null %s 2>&1 | FileCheck %s

// ORDERED: loop not unrolled{{.*}} (fused-sum-rounding)
// CHECK: unrolled the loop fully

static const int table[400] = {[0] = 3, [200] = 3, [399] = 3};

float sum_of_products(int *p, float x) {
  float sum = 0;
  for (int i = 0; i < 400; i++)
    sum += (float)(table[i] * p[i] * p[i + 1] * p[i + 2]) * x;
  return sum;
}
