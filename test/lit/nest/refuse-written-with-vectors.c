// Code that computes with vectors is tuned by hand. Short vectors are no sign
// of that.
// RUN: %weft_clang --target=x86_64-linux-gnu -O2 -g -c -o /dev/null -Rpass=weft -Rpass-missed=weft \
// RUN:   -fno-caret-diagnostics %s 2>&1 | FileCheck %s --implicit-check-not=remark:

typedef float Four __attribute__((vector_size(16)));
typedef float Two __attribute__((vector_size(8)));

void wide(int n, Four a[n][n]) {
  // CHECK: [[@LINE+1]]:3: remark: {{.*}} (written-with-vectors)
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      a[i][j] *= 2;
}

void narrow(int n, Two a[n][n]) {
  // CHECK: [[@LINE+1]]:3: remark: reordered
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      a[i][j] *= 2;
}
