// A byte picks one of 256 entries, all of which the guard keeps apart from the
// output.

// RUN: %weft_clang -O2 -g -S -emit-llvm -o /dev/null %s -mllvm -weft-force \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s

void f(long n, float *out, const unsigned char *in, const float *table) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}}reordered loops (j, i) to (i, j)
  for (long j = 0; j < n; j++)
    for (long i = 0; i < n; i++)
      out[i * n + j] = table[in[i * n + j]];
}
