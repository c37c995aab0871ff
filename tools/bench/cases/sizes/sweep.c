/* One sweep in place, in which each cell waits for the one above and the one to its left. */
#include "sized.h"

KERNEL void sweep(int n, double grid[n][n]) {
  for (int y = 1; y < n; y++)
    for (int x = 1; x < n; x++)
      grid[y][x] = 0.5 * grid[y][x] + 0.25 * (grid[y - 1][x] + grid[y][x - 1]);
}

int main(int argc, char **argv) {
  int n = sized_argument(argc, argv);
  void *grid = sized_random(n * n);
  SIZED_TIME(sweep(n, grid), case_hash(grid, sizeof(double) * n * n));
  return sized_finish();
}
