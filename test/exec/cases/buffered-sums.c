/* A sum that is stored only sometimes needs a buffer, filled strip by strip. */
// weft-expect: keeping 'sum' in a small buffer.*do not overlap
#include "sweep.h"

KERNEL void buffered_sums(int n, int m, double *out, double *a, double *b) {
  for (int j = 0; j < m; j++) {
    double sum = 0;
    for (int i = 0; i < n; i++)
      sum += a[i * m + j];
    if (sum > b[j])
      out[j] = sum;
  }
}

int main(void) { return sweep(buffered_sums); }
