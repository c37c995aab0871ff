#include "grid.h"
#include <stdarg.h>
#include <stdio.h>

static int verbose;
int audited;

void set_mode(int mode) {
  verbose = mode == 1;
  audited = mode == 2;
}

int is_verbose(void) { return verbose; }

void note(const char *format, ...) {
  if (!verbose)
    return;
  va_list values;
  va_start(values, format);
  vprintf(format, values);
  va_end(values);
}

double total(const Grid *g) {
  double sum = 0;
  for (long i = 0; i < g->cells; i++)
    sum += g->level[i];
  return sum;
}
