/* Only the original loops allocate the temporary, and each allocation is still freed once. */
// weft-expect: ^1[0-9]:.*forwarded what was stored in 't'
#include "case.h"

enum { N = 20000 };

/* A round without an allocation must not free that of the round before. */
KERNEL void sometimes(int rounds, const long *sizes, double *a, double *b) {
  for (int round = 0; round < rounds; round++) {
    long n = sizes[round];
    double *t = 0;
    if (n > 0) {
      t = malloc(n * sizeof *t);
      for (long i = 0; i < n; i++)
        t[i] = a[i] * 0.5;
      for (long i = 0; i < n; i++)
        b[i] = t[i] + 1;
    }
    free(t);
    case_hash(b, sizeof *b);
  }
}

KERNEL void freed_late(int rounds, long n, double *a, double *b) {
  double *before = 0;
  for (int round = 0; round < rounds && n > 0; round++) {
    double *t = malloc(n * sizeof *t);
    for (long i = 0; i < n; i++)
      t[i] = a[i] * 0.5;
    for (long i = 0; i < n; i++)
      b[i] = t[i] + 1;
    free(before);
    before = t;
  }
  free(before);
}

/* The store of zero may go to another array. */
KERNEL void clears_either(long n, long which, double *a, double *b, double *other) {
  double *t = malloc(n * sizeof *t);
  (which ? other : t)[which] = 0;
  for (long i = 0; i < n; i++)
    t[i] = a[i] * 0.5;
  for (long i = 0; i < n; i++)
    b[i] = t[i] + 1;
  free(t);
}

int main(void) {
  static double a[2 * N], other[2] = {1, 1};
  static const long sizes[] = {N, 0, 5, 0, N};
  for (int i = 0; i < 2 * N; i++)
    a[i] = case_random();
  for (long gap = 1; gap <= N; gap *= N) {
    sometimes((int)case_opaque(5), sizes, a, a + gap);
    freed_late((int)case_opaque(3), case_opaque(N), a, a + gap);
    clears_either(case_opaque(N), case_opaque(1), a, a + gap, other);
    case_hash(a, sizeof a);
  }
  case_hash(other, sizeof other);
  return case_finish();
}
