// A loop that is inlined twice is refused once, but a second loop has a refusal of its own.

// RUN: %weft_clang -O2 -g -S -emit-llvm -o /dev/null %s -Rpass-missed=weft-nest -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:

void report(int);

static inline __attribute__((always_inline)) void report_all(int *values, int n) {
  // CHECK: :[[@LINE+1]]:3: remark: {{.*}}(call-has-effects)
  for (int i = 0; i < n; i++)
    report(values[i]);
}

void twice(int *first, int *second, int n) {
  report_all(first, n);
  report_all(second, n);
  // CHECK: :[[@LINE+1]]:3: remark: {{.*}}(call-has-effects)
  for (int i = 0; i < n; i++)
    report(i);
}
