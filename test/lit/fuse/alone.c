// weft-fuse joins passes over an array by itself, on optimized and on barely
// touched IR.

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

void passes(int n, double *restrict a, double *restrict b) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: fused 2 loops at lines [[@LINE+1]] and [[@LINE+3]]
  for (int i = 0; i < n; i++)
    a[i] = a[i] * 3 + b[i];
  for (int i = 0; i < n; i++)
    b[i] += a[i];
}
