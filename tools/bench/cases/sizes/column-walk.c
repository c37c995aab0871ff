/* A running average of frames, updated column by column. */
#include "sized.h"

KERNEL void blend(int n, double *average, const double *frame) {
  for (int x = 0; x < n; x++)
    for (int y = 0; y < n; y++)
      average[y * n + x] = 0.9 * average[y * n + x] + 0.1 * frame[y * n + x];
}

int main(int argc, char **argv) {
  int n = sized_argument(argc, argv);
  double *average = sized_random(n * n), *frame = sized_random(n * n);
  SIZED_TIME(blend(n, average, frame), case_hash(average, sizeof(double) * n * n));
  return sized_finish();
}
