// A call runs on another thread only if that cannot matter.

// RUN: %weft_clang --target=x86_64-linux-gnu -march=x86-64-v3 -O2 -g -c -o /dev/null \
// RUN:   -mllvm -weft-parallel -Rpass=weft-parallel -Rpass-missed=weft-parallel \
// RUN:   -fno-caret-diagnostics %s 2>&1 | FileCheck %s --implicit-check-not=remark:

__attribute__((const)) double floor(double), unknown(double);

void known(long n, double *a) {
  // CHECK: :[[@LINE+1]]:{{.*}} threaded the loop
  for (long i = 0; i < n; i++)
    a[i] = floor(a[i]) / 3;
}

void opaque(long n, double *a) {
  // CHECK: :[[@LINE+1]]:{{.*}} loops not threaded: {{.*}} (call-needs-thread)
  for (long i = 0; i < n; i++)
    a[i] = unknown(a[i]);
}

void own_address(long n, long *a) {
  // CHECK: :[[@LINE+1]]:{{.*}} loops not threaded: {{.*}} (call-needs-thread)
  for (long i = 0; i < n; i++)
    if (a[i] > 0)
      a[i] = a[i] / 3 + (long)__builtin_return_address(0);
}
