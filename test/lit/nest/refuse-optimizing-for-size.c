// Code that is cold or meant to be small does not grow. The IR stays exactly as
// it was.

// RUN: clang -O1 -g -Xclang -disable-llvm-passes -S -emit-llvm %s -o - \
// RUN:   | opt -passes=sroa -o %t.in
// RUN: %weft_opt -passes=weft-nest -S %t.in -o %t.after \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: opt -S %t.in | diff - %t.after

__attribute__((cold))
void rare(int n, double a[n][n], double b[n][n]) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: loops left as they are: {{.*}}(optimizing-for-size)
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      b[i][j] += a[i][j];
}

__attribute__((minsize))
void small(int n, double a[n][n], double b[n][n]) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: loops left as they are: {{.*}}(optimizing-for-size)
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      b[i][j] += a[i][j];
}
