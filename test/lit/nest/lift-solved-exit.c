// SCEV has no count for an index that might wrap around before it passes n.

// RUN: %weft_clang -O2 -g -S -emit-llvm -o /dev/null %s -mllvm -weft-force \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s

void f(unsigned n, double (*restrict a)[512]) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}}reordered loops (j, i) to (i, j)
  for (unsigned j = 0; j <= n; j += 2)
    for (unsigned i = 0; i <= n; i += 2)
      a[i][j] += 1;
}
