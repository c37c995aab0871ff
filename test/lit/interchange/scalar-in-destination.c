// A sum lives in the element that it ends up in only if that adds no store to
// another element and hides no value. Otherwise it needs a buffer.

// RUN: clang -O3 -g -fno-vectorize -fno-unroll-loops -S -emit-llvm %s -o - \
// RUN:   | %weft_opt -passes=weft-interchange -weft-force -disable-output \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: clang -O1 -g -Xclang -disable-llvm-passes -S -emit-llvm %s -o - \
// RUN:   | opt -passes=sroa \
// RUN:   | %weft_opt -passes=weft-interchange -weft-force -disable-output \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:

void stored(int n, double a[restrict n][n], double *restrict v) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: distributed the loop over 'j' into {{[0-9]}} loops; reordered loops
  for (int j = 0; j < n; j++) {
    double s = 0;
    for (int i = 0; i < n; i++)
      s += a[i][j];
    v[j] = s / n;
  }
}

void stored_sometimes(int n, double a[restrict n][n], double *restrict v) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: {{.*}}keeping 's' in a small buffer; reordered loops
  for (int j = 0; j < n; j++) {
    double s = 0;
    for (int i = 0; i < n; i++)
      s += a[i][j];
    if (s > 0)
      v[j] = s;
  }
}

void other_type(int n, double a[restrict n][n], float *restrict v) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: {{.*}}keeping 's' in a small buffer; reordered loops
  for (int j = 0; j < n; j++) {
    double s = 0;
    for (int i = 0; i < n; i++)
      s += a[i][j];
    v[j] = s;
  }
}

void element_in_use(int n, double a[restrict n][n], double *restrict v) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: {{.*}}keeping 's' in a small buffer; reordered loops
  for (int j = 0; j < n; j++) {
    double s = 0;
    for (int i = 0; i < n; i++)
      s += a[i][j];
    v[j] = s / v[j];
  }
}
