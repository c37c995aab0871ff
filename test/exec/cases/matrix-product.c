/* The textbook product, whose sum moves into its destination. */
// weft-expect: jammed.*do not overlap
#include "sweep.h"

KERNEL void matrix_product(int n, int m, double *out, double *a, double *b) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      double sum = 0;
      for (int k = 0; k < n; k++)
        sum += a[i * n + k] * b[k * m + j];
      out[i * m + j] = sum;
    }
}

int main(void) { return sweep(matrix_product); }
