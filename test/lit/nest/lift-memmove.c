// std::copy is a memmove. Between two arrays it is a loop like any other.

// RUN: %weft_clang --target=x86_64-linux-gnu -march=x86-64-v3 -O2 -g -c -o /dev/null \
// RUN:   -Rpass=weft -Rpass-missed=weft-nest %s 2>&1 | FileCheck %s

void with_bias(long n, double *c, double *a, double *b, double *bias) {
  // CHECK: :[[@LINE+1]]:{{.*}}jammed{{.*}}'bias'{{.*}} do not overlap
  for (long i = 0; i < n; i++) {
    __builtin_memmove(c + i * n, bias, n * sizeof *c);
    for (long j = 0; j < n; j++)
      for (long k = 0; k < n; k++)
        c[i * n + j] += a[i * n + k] * b[k * n + j];
  }
}

void shifted(long n, double *c, double *a, double *b) {
  // CHECK: :[[@LINE+1]]:{{.*}}a memmove within one array
  for (long i = 0; i < n; i++) {
    __builtin_memmove(c + i * n + 1, c + i * n, (n - 1) * sizeof *c);
    for (long j = 0; j < n; j++)
      for (long k = 0; k < n; k++)
        c[i * n + j] += a[i * n + k] * b[k * n + j];
  }
}
