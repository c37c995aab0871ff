// With 128-bit vectors a stencil computes for about as long as it waits. Its
// skew and its tiles then gain only together.

// RUN: %weft_clang --target=x86_64-linux-gnu -O2 -g -c -o /dev/null -Rpass=weft %s 2>&1 | FileCheck %s

void relax(int steps, int n, double a[n][n], double b[n][n]) {
  // CHECK: [[@LINE+1]]:3: remark: skewed {{.*}} tiled
  for (int t = 0; t < steps; t++) {
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        b[i][j] = 0.2 * a[i][j] + 0.2 * (a[i - 1][j] + a[i + 1][j] + a[i][j - 1] + a[i][j + 1]);
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        a[i][j] = 0.2 * b[i][j] + 0.2 * (b[i - 1][j] + b[i + 1][j] + b[i][j - 1] + b[i][j + 1]);
  }
}
