// A pragma on any loop of a nest wins. The IR stays exactly as it was.

// RUN: clang -O1 -g -Xclang -disable-llvm-passes -S -emit-llvm %s -o - \
// RUN:   | opt -passes=sroa -o %t.in
// RUN: %weft_opt -passes=weft-nest -S %t.in -o %t.after \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: opt -S %t.in | diff - %t.after

void vectorized(int n, double a[n][n], double b[n][n]) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: loops left as they are: {{.*}}(user-pragma)
  for (int j = 0; j < n; j++)
#pragma clang loop vectorize(enable)
    for (int i = 0; i < n; i++)
      b[i][j] += a[i][j];
}

void not_vectorized(int n, double a[n][n], double b[n][n]) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: loops left as they are: {{.*}}(user-pragma)
  for (int j = 0; j < n; j++)
#pragma clang loop vectorize(disable)
    for (int i = 0; i < n; i++)
      b[i][j] += a[i][j];
}

void unrolled(int n, double a[n][n], double b[n][n]) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: loops left as they are: {{.*}}(user-pragma)
  for (int j = 0; j < n; j++)
#pragma clang loop unroll_count(4)
    for (int i = 0; i < n; i++)
      b[i][j] += a[i][j];
}

void distributed(int n, double a[n][n], double b[n][n]) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: loops left as they are: {{.*}}(user-pragma)
  for (int j = 0; j < n; j++)
#pragma clang loop distribute(enable)
    for (int i = 0; i < n; i++)
      b[i][j] += a[i][j];
}
