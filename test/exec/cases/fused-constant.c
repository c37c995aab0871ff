/* Once fused, both factors of the product are constants. Folding it at compile time would round
 * it, which the fused multiply-add of the original does not. */
#include "case.h"

enum { N = 4000 };
static double weights[N], sums[N], inputs[N];

KERNEL void update(long n, double *restrict weight, double *restrict sum, double *restrict in) {
  // weft-expect: fused 2 loops
  for (long i = 0; i < n; i++) {
    weight[i] = 0.3;
    sum[i] += in[i];
  }
  for (long i = 0; i < n; i++)
    sum[i] = weight[i] * 0.7 + sum[i];
}

int main(void) {
  for (int i = 0; i < N; i++)
    inputs[i] = case_random() / 1024 - 0.21;
  update(case_opaque(N), weights, sums, inputs);
  case_hash(sums, sizeof sums);
  return case_finish();
}
