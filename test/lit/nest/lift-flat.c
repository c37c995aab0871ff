// A flat subscript is split into row and column, whatever the type of its
// indices.

// RUN: %weft_clang -O2 -g -S -emit-llvm -o /dev/null %s \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: %weft_clang -O3 -g -S -emit-llvm -o /dev/null %s \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:

void by_int(int n, double *a, double *b) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}}reordered loops (j, i) to (i, j)
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      b[i * n + j] += a[i * n + j];
}

void by_long(long n, double *a, double *b) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}}reordered loops (j, i) to (i, j)
  for (long j = 0; j < n; j++)
    for (long i = 0; i < n; i++)
      b[i * n + j] += a[i * n + j];
}

void by_unsigned(unsigned n, double *a, double *b) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}}reordered loops (j, i) to (i, j)
  for (unsigned j = 0; j < n; j++)
    for (unsigned i = 0; i < n; i++)
      b[i * n + j] += a[i * n + j];
}
