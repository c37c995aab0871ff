// In a tile that holds a whole loop, both factors become constants. LLVM would
// multiply them without fusing, so one is hidden. Data need no such care.

// RUN: clang --target=x86_64-linux-gnu -march=x86-64-v3 -O2 -fno-vectorize \
// RUN:   -fno-slp-vectorize -fno-unroll-loops -S -emit-llvm %s -o - \
// RUN:   | %weft_opt -passes=weft-jam -weft-force -S | FileCheck %s

// CHECK-LABEL: @of_index(
// CHECK:       [[HIDDEN:%[0-9]+]] = call <8 x float> @llvm.arithmetic.fence
// CHECK:       @llvm.fmuladd.v8f32(<8 x float> [[HIDDEN]],
void of_index(long n, float a[restrict][16], float *restrict y) {
  for (int j = 0; j < 16; j++)
    for (long k = 0; k < n; k++)
      y[j] = ((j * 0.1f) * (j * 0.7f) + y[j]) * a[k][j];
}

// CHECK-LABEL: @of_data(
// CHECK-NOT:   @llvm.arithmetic.fence
// CHECK:       @llvm.fmuladd.v8f32
void of_data(long n, float a[restrict][16], float *restrict y) {
  for (int j = 0; j < 16; j++)
    for (long k = 0; k < n; k++)
      y[j] = (j * 0.1f) * a[k][j] + y[j];
}
