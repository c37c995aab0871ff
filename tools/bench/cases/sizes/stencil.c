/* Twenty steps of diffusion, back and forth between two grids with fixed borders. */
#include "sized.h"

KERNEL void diffuse(int pairs, int n, double u[n][n], double v[n][n]) {
  for (int t = 0; t < pairs; t++) {
    SIZED_PARALLEL_FOR
    for (int y = 1; y < n - 1; y++)
      for (int x = 1; x < n - 1; x++)
        v[y][x] = 0.6 * u[y][x] + 0.1 * (u[y - 1][x] + u[y + 1][x] + u[y][x - 1] + u[y][x + 1]);
    SIZED_PARALLEL_FOR
    for (int y = 1; y < n - 1; y++)
      for (int x = 1; x < n - 1; x++)
        u[y][x] = 0.6 * v[y][x] + 0.1 * (v[y - 1][x] + v[y + 1][x] + v[y][x - 1] + v[y][x + 1]);
  }
}

int main(int argc, char **argv) {
  int n = sized_argument(argc, argv);
  int pairs = case_opaque(10);
  void *u = sized_random(n * n), *v = sized_random(n * n);
  SIZED_TIME(diffuse(pairs, n, u, v), case_hash(u, sizeof(double) * n * n));
  return sized_finish();
}
