// isl makes no loop of the shared one here, so its buffer belongs to the caller.

// RUN: %weft_clang --target=x86_64-linux-gnu -O2 -mllvm -weft-parallel -mllvm -weft-force \
// RUN:   -fno-unroll-loops -S -o - %s | FileCheck %s

// RUN: %weft_clang --target=x86_64-linux-gnu -O2 -mllvm -weft-parallel -mllvm -weft-force \
// RUN:   -fno-unroll-loops -Rpass=weft -S -o /dev/null %s 2>&1 | FileCheck %s --check-prefix=SAID \
// RUN:   --implicit-check-not=threaded
// SAID: remark:

// CHECK-LABEL: sums:
// CHECK-NOT: GOMP_parallel
void sums(long n, float *restrict out, float a[restrict][8]) {
  for (int j = 0; j < 8; j++) {
    double sum = 0;
    for (long i = 0; i < n; i++)
      sum += a[i][j];
    out[j] = sum;
  }
}
