// Loops may count in steps.

// RUN: %weft_clang -O2 -g -S -emit-llvm -o /dev/null %s \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: %weft_clang -O3 -g -S -emit-llvm -o /dev/null %s \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:

void add(int n, double a[restrict n][n], double b[restrict n][n]) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}}reordered loops (j, i) to (i, j)
  for (int j = 0; j < n; j += 2)
    for (int i = 1; i < n; i += 3)
      b[i][j] += a[i][j];
}
