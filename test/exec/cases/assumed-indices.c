/* Subscripts, bounds and tests that are affine only for some sizes, or only seem to be. */
// weft-expect: reordered loops
#include "fence.h"

enum { N = 41, MIDDLE = 4096 };
#define FOR(i, from, to) for (long i = from; i < to; i++)
#define COLUMNS FOR(j, 0, n) FOR(i, 0, n)
#define CASE(name) KERNEL void name(long n, long m, long *restrict out, long *restrict in)
#define OUT out[i * N + j]

/* Division rounds towards zero. */
CASE(quotient) { FOR(j, 0, n) FOR(i, 0, (j - m) / 4 + 3) OUT += 1; }
CASE(negative_divisor) { COLUMNS if ((i + j) / -3 < -9) OUT += in[j]; }

/* Choices that are no minimum or maximum, and one whose other side wins. */
CASE(then_side) { COLUMNS if ((i < 20 ? i : m + 5) < j) OUT += 1; }
CASE(else_side) { COLUMNS if ((i < m - 9 ? i : m) < j) OUT += 1; }
CASE(start) { FOR(j, 0, n) FOR(i, (m > 0 ? m : 0) - m, n) OUT += 1; }

/* A product of sizes that wraps, upwards or downwards. */
CASE(wrapped) {
  unsigned stride = m;
  for (unsigned j = 0; j < n; j++)
    for (unsigned i = 0; i < n; i++)
      OUT += in[(int)(i * stride + j)] + in[i * (stride * stride) + j];
}

/* The position goes up by what the data says. */
CASE(stepping) {
  FOR(j, 0, n) {
    long at = j;
    FOR(i, 0, n) OUT += in[at], at += in[i] & 3;
  }
}

/* Of two loops, the first fills a table of positions in all but the last place. */
CASE(partly_filled) {
  FOR(i, 0, m) in[i] = 2 * i;
  FOR(i, 0, n) out[in[i]] += i;
}
CASE(filled_if_odd) {
  FOR(i, 0, n) if (out[-1 - i] & 1) in[i] = 2 * i;
  FOR(i, 0, n) out[in[i]] += i;
}
CASE(filled_twice) {
  FOR(i, 0, n) in[i] = 2 * i;
  FOR(i, 0, n) out[in[i]] += i, in[i + 1] = 7;
}
CASE(every_other_filled) {
  FOR(i, 0, n) in[2 * i] = 2 * i;
  FOR(i, 0, n) out[in[i]] += i;
}

/* Checks that fail half way. */
CASE(sum_checked) {
  COLUMNS {
    if (i + j >= m + 75)
      fail();
    OUT += 1;
  }
}
CASE(size_reached) {
  COLUMNS {
    if (i == m)
      fail();
    OUT += 1;
  }
}

/* Only the low bits of the bound count. */
CASE(cut_bound) { FOR(j, 0, (unsigned)m) FOR(i, 0, n) out[i] = out[i] / 2 + in[i]; }

/* An index that steps over its bound, or starts behind it, comes round to it. */
KERNEL void comes_round(long n, unsigned char first, const unsigned char *bound,
                        unsigned char *out) {
  FOR(j, 0, n) {
    unsigned char i = first, *at = out + j;
    do
      *at += 1, at += N;
    while ((i += 3) != *bound);
  }
}

/* A bound that is reloaded, and at first lies behind the start. */
KERNEL void at_least_once(long n, const long *bound, long *out) {
  FOR(j, 0, n) {
    long i = j;
    do
      OUT += 1;
    while (++i < *bound);
  }
}

/* An unsigned bound that is negative as a signed one. */
KERNEL void unsigned_bound(long n, const unsigned char *bound, unsigned char *out) {
  FOR(j, 0, n) for (unsigned char i = 0; i < *bound; i++) OUT += 1;
}

static long memory[2][2 * MIDDLE];

int main(void) {
  void (*const kernels[])(long, long, long *, long *) = {
      quotient, negative_divisor, then_side,     else_side,    start,
      wrapped,  stepping,         partly_filled, filled_if_odd, filled_twice, every_other_filled,
      sum_checked, size_reached};
  long n = case_opaque(N), *out = memory[0] + MIDDLE, *in = memory[1] + MIDDLE;
  for (long m = -7; m < 10; m += 7)
    FOR(which, 0, 13) {
      FOR(i, 0, 4 * MIDDLE) memory[i % 2][i / 2] = case_random_bits() % 100;
      UNTIL_FAILURE(kernels[which](n, m, out, in));
      case_hash(memory, sizeof memory);
    }
  cut_bound(n, (1L << 32) + 20, out, in);
  for (unsigned char end = 30; end < 33; end++)
    for (int first = 0; first < 100; first += 60)
      comes_round(n, first, &end, (unsigned char *)out);
  long bound = 20;
  at_least_once(n, &bound, out);
  unsigned char count = 200;
  unsigned_bound(n, &count, (unsigned char *)out);
  case_hash(memory, sizeof memory);
  return case_finish();
}
