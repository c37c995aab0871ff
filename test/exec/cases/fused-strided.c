/* Once fused, an iteration loads what it has just stored, at a stride of two. The vectorizer
 * would reorder those if the loop were marked parallel. */
#include "case.h"

enum { N = 5000 };
static unsigned pairs[2 * N], sums[N], steps[N];

KERNEL void update(long n, unsigned *restrict a, unsigned *restrict b, unsigned *restrict c) {
  // weft-expect: fused 2 loops
  for (long i = 0; i < n; i++) {
    unsigned even = a[2 * i];
    a[2 * i + 1] = even + c[i];
    a[2 * i] = even * 3;
  }
  for (long i = 0; i < n; i++)
    b[i] = a[2 * i + 1] + c[i];
}

int main(void) {
  for (int i = 0; i < 2 * N; i++)
    pairs[i] = steps[i / 2] = case_random_bits();
  update(case_opaque(N), pairs, sums, steps);
  case_hash(pairs, sizeof pairs);
  case_hash(sums, sizeof sums);
  return case_finish();
}
