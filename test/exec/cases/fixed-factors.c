/* Both factors of a product depend on a short loop's index alone. Where LLVM gets to see them as
 * constants it rounds the product, and where it does not the machine may fuse it with the sum. */
#include "case.h"

enum { Steps = 40, Width = 64 };
static const float weights[Width] = {.1f, .2f, .3f, .4f, .6f, .7f, .9f, 1.1f, 1.3f, 1.7f, 1.9f};

/* The source never unrolls the loop over j, but a tile holds all of it. */
KERNEL void of_index(int n, float *restrict sum, float *restrict a) {
  for (int j = 0; j < 32; j++)
    for (int k = 0; k < n; k++) {
      sum[j] = (j * 0.1f) * (j * 0.7f) + sum[j];
      sum[j] *= a[k * Width + j];
    }
}

KERNEL void of_table(int n, float *restrict sum, float *restrict a) {
  for (int j = 0; j < 32; j++)
    for (int k = 0; k < n; k++) {
      sum[j] = weights[j] * weights[j] + sum[j];
      sum[j] *= a[k * Width + j];
    }
}

/* Here the source does unroll it, once it is in vectors. */
KERNEL void unrolled_late(int n, float *restrict sum, float *restrict a) {
  for (int k = 0; k < n; k++)
    for (int j = 0; j < Width; j++)
      sum[j] = (j * 0.1f) * 0.7f + sum[j] * a[k * Width + j];
}

int main(void) {
  static float sum[Width], a[Steps * Width];
  void (*kernels[])(int, float *, float *) = {of_index, of_table, unrolled_late};
  for (int i = 0; i < Steps * Width; i++)
    a[i] = case_random() / 8;
  for (int kernel = 0; kernel < 3; kernel++)
    for (int n = 1; n <= Steps; n++) {
      kernels[kernel](n, sum, a);
      case_hash(sum, sizeof sum);
    }
  return case_finish();
}
