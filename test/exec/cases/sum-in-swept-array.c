/* One row of the array holds sums, which stay in registers, while the other rows are rewritten. */
#include "sweep.h"

KERNEL void running_totals(int n, int m, double *out, double *a, double *b) {
  for (int j = 0; j < m; j++)
    for (int k = 1; k < n; k++) {
      out[j] += out[k * (long)m + j];
      out[k * (long)m + j] = out[j] * 0.5;
    }
}

int main(void) { return sweep(running_totals); }
