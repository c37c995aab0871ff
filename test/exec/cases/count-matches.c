/* An integer sum that changes its order and is used after the nest. */
// weft-expect: reordered loops \(j, i\) to \(i, j\)
#include "sweep.h"

KERNEL void count_matches(int n, int m, double *out, double *a, double *b) {
  int count = 0;
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++)
      count += a[i * m + j] > b[i * m + j];
  *out = count;
}

int main(void) { return sweep(count_matches); }
