/* Times one way to compute c += a b. */
#ifndef PRODUCT_H
#define PRODUCT_H

/* Long enough for several calls, of which the first warms the caches. */
#ifndef SIZED_SECONDS
#define SIZED_SECONDS 0.25
#endif
#include "sized.h"

#include <string.h>

typedef void product(int n, double *c, const double *a, const double *b);

/* Exact values are multiples of 1/4096, whose products add up alike in any order. */
static double *random_matrix(int n, int is_exact) {
  double *values = sized_random(n * n);
  for (int i = 0; is_exact && i < n * n; i++)
    values[i] = (int)(values[i] * 4096) / 4096.0;
  return values;
}

static int time_product(product *multiply, int n, int is_exact) {
  double *a = random_matrix(n, is_exact), *b = random_matrix(n, is_exact);
  double *c = random_matrix(n, is_exact);
  SIZED_TIME(multiply(n, c, a, b), case_hash(c, sizeof(double) * n * n));
  return sized_finish();
}

#endif
