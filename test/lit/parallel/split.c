// Threads split a loop that carries no dependence.

// RUN: %weft_clang --target=x86_64-linux-gnu -march=x86-64-v3 -O2 -g -c -o /dev/null \
// RUN:   -mllvm -weft-parallel -Rpass=weft-parallel -Rpass-missed=weft-parallel \
// RUN:   -fno-caret-diagnostics %s 2>&1 | FileCheck %s --implicit-check-not=remark:

void scale(long n, double *a, double *b) {
  // CHECK: :[[@LINE+1]]:{{.*}} threaded the loop over 'i', {{.*}} 'b' and 'a' do not overlap
  for (long i = 0; i < n; i++)
    a[i] += 2 * b[i];
}

void shift(long n, double *a) {
  // CHECK: :[[@LINE+1]]:{{.*}} loops not threaded: {{.*}} (dependence)
  for (long i = 0; i < n; i++)
    a[i] += 2 * a[i + 8];
}

double total(long n, double *a) {
  double sum = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} loops not threaded: {{.*}} (float-sum-order)
  for (long i = 0; i < n; i++)
    sum += a[i];
  return sum;
}

// The order does not matter here, but two threads would add at once.
void count(long n, unsigned *restrict sum, unsigned *restrict a) {
  // CHECK: :[[@LINE+1]]:{{.*}} loops not threaded
  for (long i = 0; i < n; i++)
    *sum += a[i];
}

void few(double *a) {
  for (long i = 0; i < 2000; i++)
    a[i] *= 2;
}
