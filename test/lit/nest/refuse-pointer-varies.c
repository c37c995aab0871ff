// A row that data picks may be anywhere. The IR stays exactly as it was.

// RUN: clang -O3 -g -fno-vectorize -fno-unroll-loops -S -emit-llvm %s -o %t.in
// RUN: %weft_opt -passes=weft-nest -S %t.in -o %t.after \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: opt -S %t.in | diff - %t.after

void f(int n, double **a, const int *row) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: loops left as they are: {{.*}}(pointer-varies)
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      a[row[i]][j] *= 2;
}
