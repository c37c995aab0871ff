// A row that LLVM has turned into a call of memset is a loop again.

// RUN: %weft_clang -O2 -mllvm -weft-disable=jam -g -S -emit-llvm -o /dev/null %s \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: %weft_clang -O3 -mllvm -weft-disable=jam -g -S -emit-llvm -o /dev/null %s \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: clang -O3 -S -emit-llvm %s -o - | FileCheck %s --check-prefix=INPUT

// INPUT: call void @llvm.memset
void update(int n, double c[restrict n][n + 1], double a[restrict n][n],
            double b[restrict n][n]) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}}reordered loops
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++)
      c[i][j] = 0;
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++)
        c[i][j] += a[i][k] * b[k][j];
  }
}
