/* Both sides of these branches are reached over several edges, so neither runs whenever the block
 * that dominates it does. */
#include "case.h"

enum { N = 96 };

static int a[N][N], b[N][N], c[N][N], taken[N][N];
static float skipped[N][N];

#define COLUMNS(body)                                                                              \
  for (int j = 0; j < N; j++)                                                                      \
    for (int i = 0; i < N; i++) {                                                                  \
      body                                                                                         \
    }
#define BRANCH(test) COLUMNS(if (test) taken[i][j] += 1; else skipped[i][j] += 1;)

KERNEL void and_or(void) { BRANCH(a[i][j] && (b[i][j] || c[i][j])) }
KERNEL void or_and(void) { BRANCH(a[i][j] || (b[i][j] && c[i][j])) }
KERNEL void and_or_signs(void) { BRANCH(a[i][j] > 0 && (b[i][j] > 0 || c[i][j] > 0)) }
KERNEL void or_and_signs(void) { BRANCH(a[i][j] > 0 || (b[i][j] > 0 && c[i][j] > 0)) }

int main(void) {
  COLUMNS(unsigned bits = case_random_bits(); a[i][j] = bits & 1; b[i][j] = bits & 2;
          c[i][j] = bits & 4;)
  void (*kernels[])(void) = {and_or, or_and, and_or_signs, or_and_signs};
  for (int k = 0; k < 4; k++) {
    kernels[k]();
    case_hash(taken, sizeof taken);
    case_hash(skipped, sizeof skipped);
  }
  return case_finish();
}
