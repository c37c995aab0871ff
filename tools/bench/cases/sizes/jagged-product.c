/* A matrix product on rows that are allocated one by one. */
#include "sized.h"

KERNEL void multiply(int n, double **c, double **a, double **b) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      c[i][j] = 0;
      for (int k = 0; k < n; k++)
        c[i][j] += a[i][k] * b[k][j];
    }
}

static double **random_rows(int n) {
  double **rows = malloc(n * sizeof *rows);
  for (int i = 0; i < n; i++)
    rows[i] = sized_random(n);
  return rows;
}

static void hash_rows(int n, double **rows) {
  for (int i = 0; i < n; i++)
    case_hash(rows[i], n * sizeof(double));
}

int main(int argc, char **argv) {
  int n = sized_argument(argc, argv);
  double **a = random_rows(n), **b = random_rows(n), **c = random_rows(n);
  SIZED_TIME(multiply(n, c, a, b), hash_rows(n, c));
  return sized_finish();
}
