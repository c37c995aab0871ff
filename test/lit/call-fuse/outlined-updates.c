// In a link LLVM's passes come next, so the updates must be merged at once, also in a new function.
// RUN: clang --target=x86_64-linux-gnu -O2 -Xclang -disable-llvm-passes -S -emit-llvm %s -o - \
// RUN:   | %weft_opt -weft-force -S \
// RUN:     -passes='function(sroa,instcombine<no-verify-fixpoint>,simplifycfg,loop-rotate),weft-call-fuse' \
// RUN:   | FileCheck %s

void flip(long n, int *a, int bit) {
  for (long i = 0; i < n; i++)
    if (a[i] & bit)
      a[i] ^= 2 * bit;
}

// CHECK-LABEL: define internal {{.*}}.weft.fast(
// CHECK: store i32
// CHECK-NOT: store i32
void unknown(void);
void chain(long n, int *a) {
  flip(n, a, 1);
  flip(n, a, 2);
  unknown();
}
