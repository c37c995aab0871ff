// The remark names the variable in the way. The IR stays exactly as it was.

// RUN: clang -O3 -g -fno-vectorize -fno-unroll-loops -S -emit-llvm %s -o %t.in
// RUN: %weft_opt -passes=weft-nest -S %t.in -o %t.after \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: opt -S %t.in | diff - %t.after

double smooth(int n, double a[n][n]) {
  double level = 0;
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: loops not reordered: 'level' is carried {{.*}}(scalar-carried)
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      level = level / 2 + a[i][j];
  return level;
}
