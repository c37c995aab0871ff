// A loop that cannot be lifted gives way to the nest inside it.

// RUN: %weft_clang -O2 -g -S -emit-llvm -o /dev/null %s \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: %weft_clang -O3 -g -S -emit-llvm -o /dev/null %s \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:

void show(void);

void steps(int n, double a[n][n], double b[n][n]) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: loops left as they are: {{.*}}(call-has-effects)
  for (int t = 0; t < n; t++) {
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}}reordered loops (j, i) to (i, j)
    for (int j = 0; j < n; j++)
      for (int i = 0; i < n; i++)
        b[i][j] += a[i][j];
    show();
  }
}
