/* A stream writes whole vectors, so it must not start on a run that is shorter than one. */
#include "fenced.h"

KERNEL void scale(_Bool skips_head, long n, double *out, double *a) {
  for (long i = 0; i < n; i++)
    if (i >= 20L * skips_head)
      out[i] = a[i] * 3;
}

int main(void) {
  for (int n = 0; n < 40; n++)
    for (int way = 0; way < 4; way++) {
      double *out = fenced(0, n, way & 1);
      scale(way >> 1, n, out, fenced(1, n, way & 1));
      case_hash(out, n * sizeof(double));
    }
  return case_finish();
}
