/* Each step is too large for ThinLTO to import of its own accord. */
#include "grid.h"
#include <stdio.h>

#define SHOW(k) printf("%s %d: %a\n", __func__, k, g->level[g->cells / (k + 2)]);
#define SHOW4(k) SHOW(k) SHOW(k + 1) SHOW(k + 2) SHOW(k + 3)
#define AUDIT                                                                  \
  if (audited) {                                                               \
    SHOW4(0) SHOW4(4) SHOW4(8) SHOW4(12) SHOW4(16)                             \
  }

void evaporate(Grid *g, float share) {
  note("evaporate %a\n", share);
  for (long i = 0; i < g->cells; i++)
    g->level[i] *= share;
  AUDIT
}

void rain(Grid *g, float amount) {
  if (is_verbose())
    printf("rain on %a\n", total(g));
  for (long i = 0; i < g->cells; i++)
    g->level[i] += amount;
  AUDIT
}

void drain(Grid *g, float brim) {
  for (long i = 0; i < g->cells; i++)
    if (g->level[i] > brim)
      g->level[i] = brim;
  AUDIT
}

void weather(Grid *g, float share, float amount) {
  evaporate(g, share);
  rain(g, amount);
}
