// A switch is not modelled. The IR stays exactly as it was.

// RUN: clang -O3 -g -fno-vectorize -fno-unroll-loops -S -emit-llvm %s -o %t.in
// RUN: %weft_opt -passes=weft-nest -S %t.in -o %t.after \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: opt -S %t.in | diff - %t.after

void f(int n, int a[n][n], int b[n][n]) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: loops left as they are: {{.*}}(control-flow)
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++) {
      switch (a[i][j]) {
      case 1:
        b[i][j] = 5;
        break;
      case 7:
        a[i][j] = 0;
      }
    }
}
