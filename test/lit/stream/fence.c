// Non-temporal stores are not ordered with later ones, such as that which hands
// the array to another thread. So a fence follows their loop.

// RUN: clang --target=x86_64-linux-gnu -march=x86-64-v3 -O2 -fno-vectorize \
// RUN:   -fno-slp-vectorize -fno-unroll-loops -S -emit-llvm %s -o - \
// RUN:   | %weft_opt -passes=weft-stream -weft-force -S | FileCheck %s

// CHECK:      store <8 x double> {{.*}}, align 64, {{.*}}!nontemporal
// CHECK:      br i1 {{.*}}, label %weft.loop, label %weft.done
// CHECK:      weft.done:
// CHECK-NEXT: br label %[[JOIN:weft.join[0-9]*]]
// CHECK:      [[JOIN]]:
// CHECK-NEXT: call void @llvm.x86.sse.sfence()
// CHECK-NOT:  !nontemporal
void scale(long n, double *restrict a, double *restrict b) {
  for (long i = 0; i < n; i++)
    a[i] = b[i] * 3;
}
