/* What the new loops keep in registers, recompute or read again, where that is not safe. */
// weft-expect: reordered loops
#include "fence.h"

#include <string.h>

enum { N = 37 };
#define FOR(i, from, to) for (long i = from; i < to; i++)
#define COLUMNS FOR(j, 0, n) FOR(i, 0, n)
typedef long (*restrict Rows)[N];

/* No test passes, so `rare` is neither read nor written. */
KERNEL void never_read(long n, Rows a, Rows b, long *restrict rare) {
  COLUMNS if (a[i][j] < 0) b[i][j] = rare[i];
}

KERNEL void never_stored(long n, Rows a, Rows b, long *restrict rare) {
  COLUMNS if (a[i][j] < rare[i]) rare[i] = b[i][j] / a[i][j];
}

KERNEL void never_handed_on(long n, Rows a, Rows b, Rows rare) {
  FOR(j, 1, n) FOR(i, 0, n) {
    b[i][j] = rare[i][j - 1] + rare[i][j];
    if (a[i][j] < 0)
      rare[i][j] = 1000 / a[i][j];
  }
}

KERNEL void every_other(long n, Rows a, Rows b) {
  COLUMNS if (j % 2 == 1) a[i][j] = a[i][j - 1] / (b[i][j] + 1) + 3;
}

/* The value was read before the inner loop overwrote it. */
KERNEL void overwritten_later(long n, Rows a, Rows b) {
  FOR(j, 0, n) {
    long first = a[1][j];
    FOR(i, 0, n) {
      b[i][j] += first;
      a[i][j] = i;
    }
  }
}

/* The carried value starts from another element, or another array, than the one it is stored to. */
KERNEL void other_start(long n, Rows a, Rows b) {
  FOR(j, 0, n) {
    long last = a[1][j];
    FOR(i, 1, n) a[i][j] = last = last / 2 + b[i][j];
  }
}

KERNEL void other_array(long n, Rows a, Rows b) {
  FOR(j, 0, n) {
    long last = b[0][j];
    FOR(i, 1, n) a[i][j] = last = last / 2 + b[i][j];
  }
}

/* The same bytes as two types. */
KERNEL void retyped(long n, Rows a, Rows b) {
  COLUMNS {
    short low = (short)b[i][j];
    a[i][j] = b[i][j] * 65537;
    memcpy(&a[i][j], &low, sizeof low);
    memcpy(&b[i][j], (char *)&a[i][j] + 1, 4);
    b[i][j] += a[i][j];
  }
}

/* The fill overwrites the byte that it repeats. */
KERNEL void filled(long n, Rows a, Rows b) {
  FOR(i, 0, n) {
    memset(a[i], *(char *)a[i] + 1, n);
    FOR(j, 0, n) b[j][i] += 1;
  }
}

/* A length that is no whole number of elements, and a fill that depends on data. */
KERNEL void partly_cleared(long n, Rows a, Rows b) {
  FOR(i, 0, n) {
    memset(a[i], 1, 4 * n);
    FOR(j, 0, n) b[j][i] += a[i][j];
  }
}

KERNEL void cleared_if_odd(long n, Rows a, Rows b) {
  FOR(i, 0, n) {
    FOR(j, 0, n) b[j][i] += 1;
    if (a[i][0] & 1)
      memset(a[i], 0, 8 * n);
  }
}

/* A difference and a product keep their order. */
KERNEL void ordered(long n, double *restrict out, double (*restrict a)[N]) {
  COLUMNS out[0] -= a[i][j];
  out[1] = 1;
  COLUMNS out[1] *= a[i][j] + 0.6;
}

/* The stores reach the table. */
KERNEL void looked_up(long n, unsigned char (*a)[N], const unsigned char *table) {
  COLUMNS a[i][j] = table[a[i][j]] + 1;
}

static long a[N][N], b[N][N];
static double real[N][N];

int main(void) {
  void (*const kernels[])(long, Rows, Rows) = {every_other, overwritten_later, other_start,
                                               other_array, retyped,           filled,
                                               partly_cleared, cleared_if_odd};
  long n = case_opaque(N);
  FOR(which, 0, 8) {
    COLUMNS a[i][j] = case_random_bits() % 1000, b[i][j] = case_random_bits() % 1000;
    kernels[which](n, a, b);
    case_hash(a, sizeof a);
    case_hash(b, sizeof b);
  }
  COLUMNS a[i][j] = 1, real[i][j] = case_random();
  never_read(n, a, b, fenced(0));
  never_stored(n, a, b, read_only());
  never_handed_on(n, a, b, read_only());
  double out[2] = {0, 0};
  ordered(n, out, real);
  case_hash(out, sizeof out);

  unsigned char *bytes = (unsigned char *)real;
  looked_up(n, (void *)bytes, bytes + 100);
  case_hash(real, sizeof real);
  return case_finish();
}
