// Tiles run as a pipeline if no dependence runs backward in the inner loop.

// RUN: %weft_clang --target=x86_64-linux-gnu -march=x86-64-v3 -O2 -g -c -o /dev/null \
// RUN:   -mllvm -weft-parallel -mllvm -weft-disable=skew,jam -Rpass=weft-parallel -Rpass-missed=weft-parallel \
// RUN:   -fno-caret-diagnostics %s 2>&1 | FileCheck %s --implicit-check-not=remark:

void forward(long n, double a[n][n]) {
  // CHECK: :[[@LINE+1]]:{{.*}} threaded the loop over 'i' as a pipeline
  for (long i = 1; i < n; i++)
    for (long j = 1; j < n; j++)
      a[i][j] = a[i - 1][j] / a[i][j - 1];
}

void backward(long n, double a[n][n]) {
  // CHECK: :[[@LINE+1]]:{{.*}} loops not threaded: {{.*}} (dependence)
  for (long i = 1; i < n; i++)
    for (long j = 1; j < n - 1; j++)
      a[i][j] = a[i - 1][j + 1] / a[i][j - 1];
}
