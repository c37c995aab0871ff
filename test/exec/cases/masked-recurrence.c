/* A recurrence that runs up every other column, under a condition on data. */
// weft-expect: reordered loops.*do not overlap
#include "sweep.h"

KERNEL void masked_recurrence(int n, int m, double *out, double *a, double *b) {
  for (int j = 0; j < m; j += 2)
    for (int i = n - 2; i >= 0; i--)
      if (a[i * m + j] > 0)
        out[i * m + j] = 0.5 * out[(i + 1) * m + j] + b[i * m + j];
}

int main(void) { return sweep(masked_recurrence); }
