// Unswitching copies the nest, but the user wrote it once.

// RUN: %weft_clang -O2 -g -S -emit-llvm -o /dev/null %s \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: %weft_clang -O3 -g -S -emit-llvm -o /dev/null %s \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:

void update(int n, double a[n][n], double b[n][n], int add) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}}reordered loops (j, i) to (i, j)
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++) {
      if (add)
        b[i][j] += a[i][j];
      else
        a[i][j] *= 2;
    }
}
