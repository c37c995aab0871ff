// The guard tests that all rows are as long as the first.

// RUN: %weft_clang -O2 -g -S -emit-llvm -o /dev/null %s -mllvm -weft-force \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s

struct row {
  double *begin, *end;
};

void f(long n, const struct row *a, double *restrict b) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}}reordered loops (j, i) to (i, j)
  for (long j = 0; j < n; j++)
    for (long i = 0; i < a[j].end - a[j].begin; i++)
      b[i * n + j] = a[j].begin[i];
}

// The source reads all of 'a' whatever the rows of 'b' are, so 'a' is scanned first.
void product(long n, const struct row *a, const struct row *b, double (*restrict c)[99]) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}}all rows are equally long
  for (long i = 0; i < n; i++)
    for (long k = 0; k < a[i].end - a[i].begin; k++)
      for (long j = 0; j < b[k].end - b[k].begin; j++)
        c[i][j] += a[i].begin[k] * b[k].begin[j];
}

// A byte that is stored may end a row of 'a', and an empty row of 'a' may end 'c'.
void bytes(long n, const struct row *a, char **c) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}}(reloaded-under-condition)
  for (long i = 0; i < n; i++) {
    const double *row = a[i].begin;
    for (long j = 0, count = a[i].end - row; j < count; j++)
      c[j][i] = row[j];
  }
}
