// The restrict parameters of an inlined call say nothing about other calls, so
// the arrays are still tested.

// RUN: %weft_clang -O2 -g -S -emit-llvm -o /dev/null %s \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: %weft_clang -O3 -g -S -emit-llvm -o /dev/null %s \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:

static void add(double *restrict to, const double *restrict from) {
  *to += *from;
}

void inlined(int n, double a[n][n], double b[n][n]) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}}reordered loops (j, i) to (i, j){{.*}} do not overlap
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      add(&b[i][j], &a[i][j]);
}

void restricted(int n, double a[restrict n][n], double b[restrict n][n]) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}}reordered loops (j, i) to (i, j){{[^;]*}}; used when the loop
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      add(&b[i][j], &a[i][j]);
}
