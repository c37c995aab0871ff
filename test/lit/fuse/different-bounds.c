// Loops fuse where their ranges meet.

// RUN: clang -O3 -g -fno-vectorize -fno-unroll-loops -S -emit-llvm %s -o - \
// RUN:   | %weft_opt -passes=weft-fuse -weft-force -disable-output \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: clang -O1 -g -Xclang -disable-llvm-passes -S -emit-llvm %s -o - \
// RUN:   | opt -passes=mem2reg \
// RUN:   | %weft_opt -passes=weft-fuse -weft-force -disable-output \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: clang -O1 -g -Xclang -disable-llvm-passes -S -emit-llvm %s -o - \
// RUN:   | opt -passes=sroa \
// RUN:   | %weft_opt -passes=weft-fuse -weft-force -disable-output \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:

void shorter(int n, double *restrict a, double *restrict b) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: fused 2 loops
  for (int i = 0; i < n; i++)
    a[i] *= 3;
  for (int i = 2; i < n - 1; i++)
    b[i] += a[i];
}

void unrelated(int n, int m, double *restrict a, double *restrict b) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: fused 2 loops
  for (int i = 0; i < n; i++)
    a[i] *= 3;
  for (int i = 0; i < m; i++)
    b[i] += a[i];
}
