/* A tile must store only what passes its test, and leave a negative root to scalar code. */
#include "fenced.h"
#include <math.h>

KERNEL void shortest(int n, int m, int p, double *out, double *a, double *b) {
  // weft-expect: ^7:.*jammed
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      for (int k = 0; k < p; k++)
        if (a[i * p + k] + b[k * m + j] < out[i * m + j])
          out[i * m + j] = a[i * p + k] + b[k * m + j];
}

KERNEL void roots(int n, int m, int p, double *out, double *a, double *b) {
  // weft-expect: ^16:.*jammed
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      double sum = 0;
      for (int k = 0; k < p; k++)
        sum += sqrt(a[i * p + k] + b[k * m + j]);
      out[i * m + j] = sum;
    }
}

int main(void) {
  run_fenced(shortest);
  run_fenced(roots);
  /* No way is shorter than these zeros, so there is no store. */
  enum { N = 64 };
  double *zeros = mmap(0, N * N * sizeof(double), PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  double *a = fenced(1, N * N, 0);
  for (int i = 0; i < N * N; i++)
    a[i] += 1;
  shortest(N, N, N, zeros, a, a);
  return case_finish();
}
