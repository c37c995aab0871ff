// LLVM would round a product of constants that the machine fuses with the sum.
// RUN: %fuse_calls -mfma %s -o %t.ll 2>&1 | FileCheck %s
// RUN: FileCheck %s --check-prefix=IR --input-file=%t.ll
#include "Inputs/sweeps.h"

void decay(long n, float *a, float rate, float time, float base) {
  float by = rate * time + base;
  SCALE
}

// CHECK: :[[@LINE+2]]:3: remark: fused 2 loops
void chain(long n, float *a, float base, float rate) {
  decay(n, a, 0.1f, 0.3f, base);
  decay(n, a, rate, base, base);
}

// IR-LABEL: define {{.*}} @chain(
// IR-COUNT-2: call float @llvm.arithmetic.fence.f32(float 0x
// IR-COUNT-2: call float @llvm.arithmetic.fence.f32(float %
// IR: call float @llvm.fmuladd.f32(
