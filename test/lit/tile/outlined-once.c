// The fast version of a recursive function is a new function, which the pass meets too. Through the
// call in its loops it is recursive again.

// RUN: clang --target=x86_64-linux-gnu -O1 -S -emit-llvm %s -o - \
// RUN:   | %weft_opt -passes=weft-tile -weft-force -S | FileCheck %s --implicit-check-not=define

// CHECK: define {{.*}} @weigh(
// CHECK: define {{.*}} @weigh.weft.fast(
__attribute__((const)) int weigh(int n) {
  int a[64][64];
  for (int i = 0; i < 64; i++)
    for (int j = 0; j < 64; j++)
      a[j][i] = n > 0 ? weigh(i + j - 128) : i;
  return a[n & 63][n >> 6 & 63];
}
