/* The source clears its temporary only where it can have got one. */
#include "case.h"
#include <stdlib.h>
#include <string.h>

KERNEL void through(long n, long m, double *a, double *b, double *c) {
  double *t = malloc(m * sizeof *t);
  if (m > 0)
    memset(t, 0, m * sizeof *t);
  for (long i = 0; i < n; i++) {
    c[i] = a[i] + 1;
    if (i < m)
      t[i] = a[i] * 2;
  }
  for (long i = 0; i < n; i++)
    if (i < m)
      b[i] = t[i] + 1;
  free(t);
}

static double memory[3][100];

int main(void) {
  for (long m = -1; m < 100; m += 50)
    for (int last = 0; last < 3; last += 2) {
      through(case_opaque(60), case_opaque(m), memory[0], memory[1], memory[last]);
      case_hash(memory, sizeof memory);
    }
  return case_finish();
}
