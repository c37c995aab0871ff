/* Tiles in registers where the rows differ in their lanes, a sum has two names, or the arrays end
 * at a page that faults. */
// weft-expect: jammed
#include "fence.h"

#include <complex.h>
#include <string.h>

#define MATRIX(name) double(*restrict name)[n]
#define FOR(i, from, to) for (long i = from; i < to; i++)

KERNEL void upper(long n, MATRIX(c), MATRIX(a), MATRIX(b)) {
  FOR(i, 0, n) FOR(j, i, n) FOR(k, 0, n) c[i][j] += a[i][k] * b[k][j];
}

/* Lane j takes the steps from j on, so no panel serves all tiles. */
KERNEL void banded(long n, MATRIX(c), MATRIX(a), MATRIX(b)) {
  FOR(i, 0, n) FOR(j, 0, i + 1) FOR(k, j, i + 1) c[i][j] += a[i][k] * b[k][j];
}

/* At the steps k == i and k == j an operand is one of the sums. */
KERNEL void in_place(long n, MATRIX(c), MATRIX(a), MATRIX(b)) {
  FOR(i, 0, n) FOR(k, 0, n) FOR(j, 0, n) c[i][j] += a[i][k] * c[k][j] / 64;
}

KERNEL void factorize(long n, MATRIX(c), MATRIX(a), MATRIX(b)) {
  FOR(i, 0, n) {
    FOR(j, 0, i) {
      FOR(k, 0, j) c[i][j] -= c[i][k] * c[k][j];
      c[i][j] /= c[j][j] + 9;
    }
    FOR(j, i, n) FOR(k, 0, i) c[i][j] -= c[i][k] * c[k][j];
  }
}

/* Each step reads by another name what the step has just stored. */
KERNEL void running(long n, MATRIX(c), MATRIX(a), MATRIX(b)) {
  FOR(j, 0, n) FOR(k, 0, n) {
    b[0][j] += c[2][j];
    c[k][j] = b[0][j] + a[k][j];
    b[0][j] += c[2][j];
  }
}

/* Doubles that lie twelve bytes apart. */
KERNEL void packed(long n, MATRIX(c), MATRIX(a), MATRIX(b)) {
  struct __attribute__((packed)) item {
    double value;
    int tag;
  } *items = (struct item *)a;
  FOR(j, 0, n / 2) FOR(k, 0, n) c[0][j] += items[j + k].value * b[0][k];
}

/* Infinite factors take the rare side of a complex product. */
KERNEL void products(long n, float complex *restrict c, const float complex *restrict a) {
  FOR(j, 0, n) FOR(k, 0, n) c[j] += a[k * n + j] * a[k];
}

/* No sum changes, and none may be stored to. */
KERNEL void quotients(long n, long *restrict sums, const long *restrict a) {
  FOR(i, 0, n) FOR(k, 0, n) if (a[k] > sums[i]) sums[i] += 1000 / a[k];
}

static double *matrix(long n) {
  double *all = fenced(n * n * sizeof *all);
  FOR(i, 0, n * n) all[i] = case_random();
  return all;
}

int main(void) {
  void (*const kernels[])(long n, MATRIX(), MATRIX(), MATRIX()) = {upper,     banded,  in_place,
                                                                   factorize, running, packed};
  for (long n = case_opaque(5); n < 80; n += 18) {
    FOR(which, 0, 6) {
      double *c = matrix(n), *a = matrix(n), *b = matrix(n);
      if (kernels[which] == packed)
        memset(a, 0x3f, n * n * sizeof *a), a[1] = a[4] = a[7] = 0;
      kernels[which](n, (void *)c, (void *)a, (void *)b);
      case_hash(c, n * n * sizeof *c);
      case_hash(b, n * n * sizeof *b);
    }

    float complex *c = fenced(n * sizeof *c), *a = fenced(n * n * sizeof *a);
    FOR(i, 0, n * n) a[i] = __builtin_complex((float)(i % 5 + 1), i % 3 ? 1.0f : 0.0f);
    a[n + 2] = __builtin_complex(__builtin_inff(), __builtin_inff());
    a[1] = 1;
    products(n, c, a);
    case_hash(c, n * sizeof *c);

    quotients(n, read_only(), fenced(n * sizeof(long)));
  }
  return case_finish();
}
