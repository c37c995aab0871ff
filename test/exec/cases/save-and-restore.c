/* Restoring keep[j] does nothing only if keep lies outside a. The guard must test that even when
 * the statement is gone. */
#include "case.h"

enum { N = 96 };

static double a[N][N], totals[N];

KERNEL void running_sums(double (*a)[N], double *keep, double *restrict out) {
  for (int j = 0; j < N; j++) {
    double saved = keep[j], sum = 0;
    for (int i = 0; i < N; i++)
      a[i][j] = sum += a[i][j];
    keep[j] = saved;
    out[j] = sum;
  }
}

int main(void) {
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++)
      a[i][j] = case_random();
  running_sums(a, a[case_opaque(7)], totals);
  case_hash(a, sizeof a);
  case_hash(totals, sizeof totals);
  return case_finish();
}
