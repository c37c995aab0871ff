// A loop over other data does not keep its neighbours apart.

// RUN: clang -O3 -g -fno-vectorize -fno-unroll-loops -S -emit-llvm %s -o - \
// RUN:   | %weft_opt -passes=weft-fuse -disable-output \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: clang -O1 -g -Xclang -disable-llvm-passes -S -emit-llvm %s -o - \
// RUN:   | opt -passes=mem2reg \
// RUN:   | %weft_opt -passes=weft-fuse -disable-output \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: clang -O1 -g -Xclang -disable-llvm-passes -S -emit-llvm %s -o - \
// RUN:   | opt -passes=sroa \
// RUN:   | %weft_opt -passes=weft-fuse -disable-output \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:

void around(int n, double *restrict c, double *restrict a, double *restrict b) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: fused {{[23]}} loops at lines [[@LINE+1]]{{.*}}[[@LINE+5]]
  for (int i = 0; i < n; i++)
    a[i] = a[i] * 3 + b[i];
  for (int i = 0; i < n; i++)
    c[i] += 1;
  for (int i = 0; i < n; i++)
    b[i] += a[i];
}
