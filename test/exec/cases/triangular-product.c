/* An inner bound that depends on an outer index, and is empty in the first row. */
// weft-expect: jammed.*do not overlap
#include "sweep.h"

KERNEL void triangular_product(int n, int m, double *out, double *a, double *b) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      for (int k = 0; k < i; k++)
        out[i * m + j] += a[i * n + k] * b[k * m + j];
}

int main(void) { return sweep(triangular_product); }
