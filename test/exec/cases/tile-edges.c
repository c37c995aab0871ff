/* Tiles in registers whose last rows and lanes lie past the end of the arrays. */
#include "fenced.h"

KERNEL void product(int n, int m, int p, double *out, double *a, double *b) {
  // weft-expect: ^7:.*jammed
  // The operand that all rows share is packed across its rows.
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      for (int k = 0; k < p; k++)
        out[i * m + j] += a[i * p + k] * b[j * p + k];
}

/* Each row ends at another lane. */
KERNEL void triangle(int n, int m, int p, double *out, double *a, double *b) {
  for (int i = 0; i < (n < m ? n : m); i++)
    for (int k = 0; k < p; k++)
      for (int j = 0; j <= i; j++)
        out[i * m + j] += a[i * p + k] * b[k * m + j];
}

int main(void) {
  run_fenced(product);
  run_fenced(triangle);
  return case_finish();
}
