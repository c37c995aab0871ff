// What stops the pass in the pipeline even when profit is ignored.
// The nest steps are off so that they leave the loop to it.
// DEFINE: %{peel} = %weft_clang -O2 -mllvm -weft-force -mllvm -weft-disable=distribute,tile \
// DEFINE:   -Rpass=weft-peel -Rpass-missed=weft-peel -S -o /dev/null %s
// RUN: %{peel} --target=x86_64-linux-gnu -DMORE= 2>&1 | FileCheck %s
// RUN: %{peel} --target=x86_64-linux-gnu '-DMORE=unique()' 2>&1 | count 0

// AArch64 rounds the products of a sum only in the vector loop, which peeling shifts.
// RUN: %{peel} --target=aarch64-linux-gnu -DMORE= 2>&1 | FileCheck %s --check-prefix=ORDERED

// CHECK: peeled the last 1
// ORDERED: loop not peeled{{.*}} (fused-sum-rounding)

__attribute__((noduplicate)) void unique(void);

float ring(const float *in, int n) {
  float sum = 0;
  for (int i = 0; i < n; i++) {
    sum += in[i] * in[i == n - 1 ? 0 : i + 1];
    MORE;
  }
  return sum;
}
