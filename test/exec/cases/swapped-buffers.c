/* The buffers change places after each step, so an odd count ends in the other one. */
// weft-expect: reordered loops \(step, j, i\)
#include "sweep.h"

KERNEL void smooth(int n, int m, double *out, double *a, double *b) {
  for (int step = 0; step < n % 5; step++) {
    for (int j = 1; j < m; j++)
      for (int i = 1; i < n; i++)
        out[i * m + j] = (a[(i - 1) * m + j] + a[i * m + j - 1]) * b[j];
    double *next = out;
    out = a;
    a = next;
  }
  out[0] += 1;
}

int main(void) { return sweep(smooth); }
