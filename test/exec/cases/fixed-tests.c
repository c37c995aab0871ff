/* Tests on data that the new inner loop does not change, and some that only look so. */
#include "case.h"

#define FOR(i, n) for (long i = 0; i < (n); i++)

KERNEL void sparse(long n, const float *a, const float *b, float *c) {
  // weft-expect: reordered
  FOR(i, n) FOR(j, n) FOR(k, n)
    if (a[i * n + k] > 0.5f) c[i * n + j] += a[i * n + k] * b[k * n + j];
}

/* The second test reads what the first must allow, and the third varies. */
KERNEL void three(long n, const float *on, const float *gain, float *c) {
  FOR(j, n) FOR(i, n)
    if (on[i] > 0.5f && gain[i] < 0.7f && c[i * n + j] < 3) c[i * n + j] += gain[i];
}

/* The loop writes the element that is tested: as its target, or on its way. */
KERNEL void until_full(long n, const float *a, float *sums) {
  FOR(j, n) FOR(i, n)
    if (sums[i] < 4) sums[i] += a[i * n + j];
}

KERNEL void past_column(long n, long k, float *c) {
  FOR(j, n) FOR(i, n)
    if (c[i * n + k] < 1) c[i * n + j] += 1;
}

/* The test is on the index, or guards only one of two statements. */
KERNEL void by_index(long n, const float *on, float *c) {
  FOR(j, n) FOR(i, n)
    if (on[i] * j > 20) c[i * n + j] += 1;
}

KERNEL void one_of_two(long n, const float *on, float *restrict b, float *restrict c) {
  FOR(j, n) FOR(i, n) {
    if (on[i] > 0.5f) c[i * n + j] += b[i * n + j];
    b[i * n + j] += c[i * n + j];
  }
}

int main(void) {
  enum { MOST = 150 };
  static float a[MOST * MOST], b[MOST * MOST], c[MOST * MOST], sums[MOST];
  for (long n = case_opaque(0); n <= MOST; n += 25) {
    FOR(i, MOST * MOST) a[i] = case_random(), b[i] = case_random(), c[i] = case_random();
    FOR(i, MOST) sums[i] = case_random();
    past_column(n, n / 3, c);
    three(n, a, b, c);
    sparse(n, a, b, c);
    by_index(n, a, c);
    one_of_two(n, a, b, c);
    until_full(n, a, sums);
    case_hash(c, sizeof c);
    case_hash(sums, sizeof sums);
  }
  return case_finish();
}
