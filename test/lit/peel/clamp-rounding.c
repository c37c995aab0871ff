// What is left after peeling has a constant for the clamp, and LLVM would fold
// a multiply-add of it without fusing it.
// RUN: %weft_clang -O2 -gline-tables-only -fno-caret-diagnostics -Rpass=weft-peel -Rpass-missed=weft-peel --target=x86_64-linux-gnu -mfma -S -o /dev/null %s 2>&1 | FileCheck %s

void of_data(long n, double x, double *restrict d, double *restrict a) {
  // CHECK: :[[@LINE+1]]:{{.*}} peeled the last 3
  for (long i = 0; i < n; i++) {
    long k = n - 1 - i < 3 ? n - 1 - i : 3;
    d[i] = a[i + k] * 0.1 + x;
  }
}

void of_clamp(long n, double x, double *restrict d, double *restrict a) {
  // CHECK: :[[@LINE+1]]:{{.*}} loop not peeled{{.*}} (early-rounding)
  for (long i = 0; i < n; i++) {
    long k = n - 1 - i < 3 ? n - 1 - i : 3;
    d[i] = k * 0.1 + a[i + k];
  }
}
