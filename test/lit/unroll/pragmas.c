// A pragma wins over both the cost and the pass's own count.
// RUN: clang -O2 -Xclang -disable-llvm-passes -gline-tables-only -S -emit-llvm %s -o %t.ll
// RUN: %weft_opt -passes=sroa,weft-unroll -pass-remarks=weft -pass-remarks-missed=weft -disable-output %t.ll 2>&1 | FileCheck %s --implicit-check-not=remark:
// RUN: %weft_opt -passes='sroa,weft-unroll<count=2>' -pass-remarks=weft -pass-remarks-missed=weft -disable-output %t.ll 2>&1 | FileCheck %s --implicit-check-not=remark:

void use(int);

void pragmas(int n) {
  // CHECK: remark: {{.*}} unrolled the loop by a factor of 3, with a remainder
#pragma unroll 3
  for (int i = 0; i < n; i++)
    use(i);

  // CHECK: remark: {{.*}} unrolled the loop fully (500 iterations)
#pragma unroll
  for (int i = 0; i < 500; i++)
    use(i);

  // CHECK: remark: {{.*}} loop not unrolled: {{.*}} (unrolling-disabled)
#pragma nounroll
  for (int i = 0; i < 2; i++)
    use(i);

  // CHECK: remark: {{.*}} loop not unrolled: {{.*}} (trip-count-not-constant)
#pragma clang loop unroll(full)
  for (int i = 0; i < n; i++)
    use(i);

  // CHECK: remark: {{.*}} loop not unrolled: {{.*}} (too-many-copies)
#pragma clang loop unroll(full)
  for (int i = 0; i < 10000000; i++)
    use(i);

  // CHECK: remark: {{.*}} loop not unrolled: {{.*}} (unrolling-disabled)
  // CHECK: remark: {{.*}} unrolled the loop fully (3 iterations)
#pragma unroll
  for (int outer = 0; outer < 3; outer++)
#pragma nounroll
    for (int i = 0; i < n; i++)
      use(i + outer);
}
