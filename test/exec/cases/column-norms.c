/* Statements before and after an inner loop, which run even if it is empty. */
// weft-expect: distributed .*jammed.*do not overlap
#include "sweep.h"

#include <math.h>

KERNEL void column_norms(int n, int m, double *out, double *a, double *b) {
  for (int j = 0; j < m; j++) {
    out[j] = b[j] * b[j];
    for (int i = 0; i < n; i++)
      out[j] += a[i * m + j] * a[i * m + j];
    out[j] = sqrt(out[j]);
  }
}

int main(void) { return sweep(column_norms); }
