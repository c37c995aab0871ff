// The statements around an inner loop get loops of their own, so that it can
// move out.

// RUN: clang -O3 -g -fno-vectorize -fno-unroll-loops -S -emit-llvm %s -o - \
// RUN:   | %weft_opt -passes=weft-interchange -disable-output \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: clang -O1 -g -Xclang -disable-llvm-passes -S -emit-llvm %s -o - \
// RUN:   | opt -passes=mem2reg \
// RUN:   | %weft_opt -passes=weft-interchange -disable-output \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: clang -O1 -g -Xclang -disable-llvm-passes -S -emit-llvm %s -o - \
// RUN:   | opt -passes=sroa \
// RUN:   | %weft_opt -passes=weft-interchange -disable-output \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:

void means(int n, double a[n][n], double *mean) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: distributed the loop over 'j'{{.*}}reordered loops (j, i) to (i, j)
  for (int j = 0; j < n; j++) {
    mean[j] = 0;
    for (int i = 0; i < n; i++)
      mean[j] += a[i][j];
    mean[j] /= n;
  }
}
