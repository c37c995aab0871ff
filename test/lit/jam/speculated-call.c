// Vector code makes a call that is the same in all lanes even if no lane passes
// the test around it. Its operand may then be poison, so it loses noundef.

// RUN: clang --target=x86_64-linux-gnu -march=x86-64-v3 -O2 -fno-vectorize \
// RUN:   -fno-slp-vectorize -fno-unroll-loops -S -emit-llvm %s -o - \
// RUN:   | sed 's/call double @llvm.fabs/call noundef double @llvm.fabs/' \
// RUN:   | %weft_opt -passes=weft-jam -weft-force -S | FileCheck %s

// CHECK: call double @llvm.fabs.f64
// CHECK: select <4 x i1>
// CHECK: weft.original:
// CHECK: call noundef double @llvm.fabs.f64
void clip(long n, double a[restrict n][n], double *restrict x,
          double *restrict y) {
  for (long j = 0; j < n; j++)
    for (long k = 0; k < n; k++)
      if (y[j] + a[k][j] > x[k])
        y[j] = __builtin_fabs(x[k]);
}
