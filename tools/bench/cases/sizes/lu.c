/* An LU factorization in place, without pivoting. */
#include "sized.h"

KERNEL void factor(int n, double *a) {
  for (int pivot = 0; pivot < n; pivot++)
    for (int row = pivot + 1; row < n; row++) {
      a[row * n + pivot] /= a[pivot * n + pivot];
      for (int column = pivot + 1; column < n; column++)
        a[row * n + column] -= a[row * n + pivot] * a[pivot * n + column];
    }
}

int main(int argc, char **argv) {
  int n = sized_argument(argc, argv);
  /* So close to the identity that factoring the result again and again leaves it in range. */
  double *a = sized_random(n * n);
  for (int i = 0; i < n * n; i++)
    a[i] = (i % (n + 1) == 0) + 1e-9 * a[i];
  SIZED_TIME(factor(n, a), case_hash(a, sizeof(double) * n * n));
  return sized_finish();
}
