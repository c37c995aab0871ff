// A call that touches no memory moves with its statement.

// RUN: %weft_clang -O3 -mllvm -weft-force -g -S -emit-llvm -o /dev/null %s \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:

__attribute__((const)) double curve(double);

void map(int n, double a[restrict n][n], double b[restrict n][n]) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}}reordered loops (j, i) to (i, j)
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      b[i][j] = curve(a[i][j]);
}
