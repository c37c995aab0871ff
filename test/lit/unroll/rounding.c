// Neither pass makes copies in which LLVM would fold arithmetic to other bits
// than the target computes.
// RUN: clang -O2 -Xclang -disable-llvm-passes -gline-tables-only -S -emit-llvm %s -o %t.ll
// RUN: %weft_opt -passes=sroa,weft-unroll -pass-remarks=weft -pass-remarks-missed=weft -disable-output %t.ll 2>&1 | FileCheck %s -DDONE='unrolled the loop fully'
// RUN: %weft_opt -passes=sroa,weft-peel -pass-remarks=weft -pass-remarks-missed=weft -disable-output %t.ll 2>&1 | FileCheck %s -DDONE='peeled the first 2'

float sinf(float);

static const float weight[5] = {0.1f, 0.3f, 0.7f, 0.9f, 1.1f};

#define SUM(name, next)                                                        \
  float name(const float *a) {                                                 \
    float sum = 0;                                                             \
    for (int i = 0; i < 5; i++)                                                \
      sum = i < 2 ? next : a[i];                                               \
    return sum;                                                                \
  }

// CHECK: :[[@LINE+1]]:1: [[DONE]]
SUM(one_constant_factor, sum + weight[i] * a[i])

// CHECK: :[[@LINE+1]]:1: loop not {{.*}}a multiply-add{{.*}} (early-rounding)
SUM(two_constant_factors, a[i] + weight[i] * 0.3f)

// CHECK: :[[@LINE+1]]:1: [[DONE]]
SUM(function_of_data, sinf(a[i]))

// CHECK: :[[@LINE+1]]:1: loop not {{.*}}'sinf'{{.*}} (early-rounding)
SUM(function_of_index, sinf(i))
