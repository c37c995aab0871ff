// LLVM 22 crashes on a product of eight 64-bit lanes if the processor has
// AVX-512 but prefers 256 bits, so the offsets of a gather are made without one.

// RUN: clang --target=x86_64-linux-gnu -march=sapphirerapids -O2 \
// RUN:   -fno-vectorize -fno-unroll-loops -S -emit-llvm %s -o - \
// RUN:   | %weft_opt -passes='function(weft-jam),default<O2>' -weft-force -S -o %t.ll
// RUN: FileCheck %s --implicit-check-not='mul {{.*}}<8 x i64>' < %t.ll
// RUN: llc %t.ll -o /dev/null

// CHECK: @llvm.masked.gather.v8f32
void rows(int n, int m, float *restrict a, float *restrict y) {
  for (int j = 0; j < n; j++)
    for (int k = 0; k < m; k++)
      y[j] = y[j] / a[j * (long)m + k] / (y[j] + 1) / (y[j] + 2);
}
