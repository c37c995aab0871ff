/* Sums kept in memory that the loop may also read. Each sum is placed before, after and on every
 * element of the inputs, so both outcomes of the check occur, at each edge. */
#include "case.h"

// weft-expect: ^9:.*made a version of the loop
// weft-expect: ^16:.*made a version of the loop
KERNEL void two_sums(int n, double *sum, double *squares, const double *x) {
  /* Each sum is reloaded because of the store to the other. */
  for (int i = 0; i < n; i++) {
    *sum += x[i];
    *squares += x[i] * 0.25;
  }
}

KERNEL void strided(int n, long stride, unsigned *sum, unsigned *bits, const unsigned *x) {
  for (int i = 0; i < n; i++)
    *sum += x[i * stride] * 3, *bits ^= x[i * stride];
}

KERNEL void product(int n, int m, double *y, const double *a, const double *x) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      y[i] += a[i * m + j] * x[j];
}

KERNEL void look_up(int n, unsigned *sum, const unsigned *table, const unsigned char *keys) {
  for (int i = 0; i < n; i++)
    *sum += table[keys[i]];
}

enum { SIZE = 320 };

int main(void) {
  static const int lengths[] = {0, 1, 15, 16, 17, 40};
  for (size_t k = 0; k < sizeof lengths / sizeof *lengths; k++)
    for (int at = 0; at < SIZE - 3; at++) {
      int n = (int)case_opaque(lengths[k]);
      double reals[SIZE];
      unsigned words[SIZE];
      unsigned char keys[SIZE];
      for (int i = 0; i < SIZE; i++) {
        reals[i] = case_random() - 0.5;
        words[i] = case_random_bits();
        keys[i] = i % 4 == 3 ? 255 : i % 4 * i;
      }
      two_sums(n, reals + at, reals + 100, reals + 20);
      product(3, n, reals + at, reals + 10, reals + 200);
      case_hash(reals, sizeof reals);
      for (long stride = -3; stride <= 3; stride++)
        strided(n, stride, words + at, words + 1, words + 150);
      look_up(n, words + at, words + 20, keys);
      case_hash(words, sizeof words);
    }
  return case_finish();
}
