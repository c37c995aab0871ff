// The lesser of two zeros may have either sign, so it matters whether a link computes it. A bound
// that is not zero leaves no choice.
// RUN: %weft_clang -O2 -flto -gline-tables-only -c -o /dev/null %s -Rpass=weft -Rpass-missed=weft 2>&1 \
// RUN:   | FileCheck %s

void at_most_zero(int n, float x[n][n], float limit) {
  // CHECK: :[[@LINE+1]]:3: remark: {{.*}}(link-may-round)
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      x[i][j] *= __builtin_fminf(limit, 0);
}

void at_most_one(int n, float x[n][n], float limit) {
  // CHECK: :[[@LINE+1]]:3: remark: {{.*}}reordered
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      x[i][j] *= __builtin_fminf(limit, 1);
}
