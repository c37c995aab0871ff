/* Passes over the same data, with different bounds. */
// weft-expect: fused 2 loops.*do not overlap
#include "sweep.h"

KERNEL void fused_passes(int n, int m, double *out, double *a, double *b) {
  int count = n * m;
  for (int i = 0; i < count; i++)
    out[i] = 1.5 * a[i] + b[i];
  for (int i = 1; i < count - 1; i++)
    b[i] += out[i] * a[i];
}

int main(void) { return sweep(fused_passes); }
