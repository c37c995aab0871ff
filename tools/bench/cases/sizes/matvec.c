/* A matrix times a vector. */
#include "sized.h"

KERNEL void apply(int n, double *y, const double *a, const double *x) {
  for (int i = 0; i < n; i++) {
    double sum = 0;
    for (int j = 0; j < n; j++)
      sum += a[i * n + j] * x[j];
    y[i] = sum;
  }
}

int main(int argc, char **argv) {
  int n = sized_argument(argc, argv);
  double *a = sized_random(n * n), *x = sized_random(n), *y = sized_random(n);
  SIZED_TIME(apply(n, y, a, x), case_hash(y, sizeof(double) * n));
  return sized_finish();
}
