// An element that is not aligned to its size never starts a line, which a
// non-temporal store must.

// RUN: clang --target=x86_64-linux-gnu -march=x86-64-v3 -O2 -fno-vectorize \
// RUN:   -fno-slp-vectorize -fno-unroll-loops -S -emit-llvm %s -o - \
// RUN:   | %weft_opt -passes=weft-stream -weft-force -S | FileCheck %s

typedef double Loose __attribute__((aligned(4)));

// CHECK:     weft.loop:
// CHECK-NOT: !nontemporal
// CHECK:     store <8 x double> {{.*}}, align 4,
// CHECK-NOT: !nontemporal
void scale(long n, Loose *restrict a, double *restrict b) {
  for (long i = 0; i < n; i++)
    a[i] = b[i] * 3;
}
