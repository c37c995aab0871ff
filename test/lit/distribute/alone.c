// weft-distribute parts a recurrence from other work by itself, on optimized
// and on barely touched IR.

// RUN: clang -O3 -g -fno-vectorize -fno-unroll-loops -S -emit-llvm %s -o - \
// RUN:   | %weft_opt -passes=weft-distribute -weft-force -disable-output \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: clang -O1 -g -Xclang -disable-llvm-passes -S -emit-llvm %s -o - \
// RUN:   | opt -passes=mem2reg \
// RUN:   | %weft_opt -passes=weft-distribute -weft-force -disable-output \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: clang -O1 -g -Xclang -disable-llvm-passes -S -emit-llvm %s -o - \
// RUN:   | opt -passes=sroa \
// RUN:   | %weft_opt -passes=weft-distribute -weft-force -disable-output \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:

void mixed(int n, double *a, double *b, double *c) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: distributed the loop over 'i' into 2 loops; used when {{.*}} do not overlap
  for (int i = 1; i < n; i++) {
    a[i] += a[i - 1];
    b[i] *= c[i];
  }
}
