// LLVM peels the first column, where one statement runs only in the first row. isl puts that in
// front of the loop, so no thread would see the value that it hands on. The other columns are shared.
// RUN: %weft_clang --target=x86_64-linux-gnu -O2 -mllvm -weft-parallel -mllvm -weft-force \
// RUN:   -S -emit-llvm -o - %s | FileCheck %s
// REQUIRES: llvm-22

// CHECK: define internal void @edges.weft.parallel(
// CHECK-NOT: define internal
double out[55][55];

void edges(int n, int m, int width, double (*restrict in)[width]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      double sum = in[i][j];
      if (0 < j)
        sum += in[i][j - 1];
      if (0 < i)
        sum -= in[i - 1][j];
      if (i + 1 < n)
        sum += in[i + 1][j];
      out[i][j] = sum * 0.25;
    }
}
