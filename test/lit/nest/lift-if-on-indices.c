// A test of the indices narrows the iterations of a statement: below the
// diagonal this nest reads only what it never writes.

// RUN: %weft_clang -O3 -mllvm -weft-force -g -S -emit-llvm -o /dev/null %s \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:

void mirror(int n, double a[n][n], double b[restrict n][n]) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}}{{reordered|tiled}} loops
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      if (i > j + 1)
        a[i][j] = a[j][i] + b[i][j];
}
