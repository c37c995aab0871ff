/* No order suits both arrays, so only tiles help. */
// weft-expect: tiled loops.*do not overlap
#include "sweep.h"

KERNEL void transpose(int n, int m, double *out, double *a, double *b) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      out[j * n + i] = a[i * m + j] + b[j * n + i];
}

int main(void) { return sweep(transpose); }
