// Rows of a run-time length are recovered from the strides.

// RUN: %weft_clang -O2 -g -S -emit-llvm -o /dev/null %s \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: %weft_clang -O3 -g -S -emit-llvm -o /dev/null %s \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:

void add(int n, int m, double a[n][m], double b[n][m]) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}}reordered loops (j, i) to (i, j), so '{{[ab]}}' and '{{[ab]}}' are walked along their rows
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++)
      b[i][j] += a[i][j];
}
