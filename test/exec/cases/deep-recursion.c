/* What a rewrite adds to a frame is there once for each level of a recursion. */
// weft-expect: ^15:.*jammed
// weft-expect: ^24:.*reordered
#include "case.h"

static uintptr_t deepest;

KERNEL double note_depth(void) {
  deepest = (uintptr_t)__builtin_frame_address(0);
  return 0;
}

KERNEL double descend(long levels, long n, double *a, double *b, double *c) {
  if (!levels) return note_depth();
  for (long i = 0; i < n; i++)
    for (long j = 0; j < n; j++)
      for (long k = 0; k < n; k++)
        c[i * n + j] += a[i * n + k] * b[k * n + j];
  return descend(levels - 1, n, b, a, c) / 2 + c[0];
}

KERNEL long count(long levels, long n, double *a, double *c) {
  long found = 0; /* leaves the fast version */
  for (long j = 0; j < n; j++)
    for (long i = 0; i < n; i++)
      found += (c[i * n + j] += a[i * n + j]) > 0;
  return levels ? count(levels - 1, n, a, c) / 2 + found : found;
}

int main(void) {
  enum { LEVELS = 40, MOST = 70 };
  static double a[MOST * MOST], b[MOST * MOST], c[MOST * MOST];
  for (int i = 0; i < MOST * MOST; i++)
    a[i] = case_random() - 0.5, b[i] = case_random() - 0.5;
  for (long n = case_opaque(2); n <= MOST; n += 34) {
    double results[] = {descend(LEVELS, n, a, b, c), (double)count(3, n, a, c)};
    if ((uintptr_t)__builtin_frame_address(0) - deepest > LEVELS * 256)
      abort();
    case_hash(results, sizeof results);
    case_hash(c, sizeof c);
  }
  return case_finish();
}
