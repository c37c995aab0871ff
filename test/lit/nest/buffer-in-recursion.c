// A buffer on the stack would be there once for each level of a recursion.

// RUN: %weft_clang --target=x86_64-linux-gnu -march=x86-64-v3 -O2 -mllvm -weft-force -S -emit-llvm \
// RUN:   -fno-discard-value-names %s -o - | FileCheck %s

// CHECK-LABEL: define {{.*}} @through_another_file(
// CHECK-NOT: alloca
__attribute__((const)) int weigh(int);
void through_another_file(long n, int a[restrict n][n], short *restrict out) {
  for (long j = 0; j < n; j++) {
    int sum = 0;
    for (long i = 0; i < n; i++)
      sum += weigh(a[i][j]);
    out[j] = sum >> 4;
  }
}

// CHECK-LABEL: define {{.*}} @no_call(
// CHECK: weft.buffer = alloca
void no_call(long n, int a[restrict n][n], short *restrict out) {
  for (long j = 0; j < n; j++) {
    int sum = 0;
    for (long i = 0; i < n; i++)
      sum += a[i][j];
    out[j] = sum >> 4;
  }
}
