/* An element-wise update with its loops the wrong way round. */
// weft-expect: reordered loops \(j, i\) to \(i, j\).*do not overlap
#include "sweep.h"

KERNEL void column_walk(int n, int m, double *out, double *a, double *b) {
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++)
      out[i * m + j] = 0.5 * a[i * m + j] + b[i * m + j];
}

int main(void) { return sweep(column_walk); }
