// The count of a loop over pointers is their distance, if the step divides it.

// RUN: %weft_clang -O2 -g -S -emit-llvm -o /dev/null %s -mllvm -weft-force \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s

void f(long n, double *begin, double *end) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}}reordered loops
  for (long j = 0; j < n; j++)
    for (double *i = begin; i != end; i += 512)
      i[j] += 1;
}
