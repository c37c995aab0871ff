/* Under -weft-parallel, part of each strip is outside the loop over its steps, and waits for the
 * whole strip before. The strips must still end in order. */
#include "sweep.h"

KERNEL void relax(int n, int m, double *out, double *a, double *b) {
  for (long i = 1; i < n; i++) {
    out[i * m] = out[(i - 1) * m] / 3;
    for (long j = i; j < m; j++)
      if (i + j == n + 1)
        out[i * m + j] = (out[(i - 1) * m + j] + out[i * m + j - 1]) / 2 + 1;
      else if (i % 2 == 0)
        out[i * m + j] += out[(i - 1) * m + j - 1] / 7 + out[i * m + j - 1] / 9;
  }
}

static void unless_empty(int n, int m, double *out, double *a, double *b) {
  if (m > 0)
    relax(n, m, out, a, b);
}

int main(void) { return sweep(unless_empty); }
