/* The lower triangle of the dot products of all pairs of rows. */
#include "sized.h"

KERNEL void gram(int n, double *dots, const double *rows) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j <= i; j++) {
      double sum = 0;
      for (int k = 0; k < n; k++)
        sum += rows[i * n + k] * rows[j * n + k];
      dots[i * n + j] = sum;
    }
}

int main(int argc, char **argv) {
  int n = sized_argument(argc, argv);
  double *rows = sized_random(n * n), *dots = sized_random(n * n);
  SIZED_TIME(gram(n, dots, rows), case_hash(dots, sizeof(double) * n * n));
  return sized_finish();
}
