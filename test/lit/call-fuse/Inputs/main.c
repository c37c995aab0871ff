#include "grid.h"
#include <stdio.h>
#include <stdlib.h>

void set_mode(int mode);

__attribute__((noinline)) void day(Grid *g, float share, float brim) {
  weather(g, share, 0.125f);
  drain(g, brim);
  evaporate(g, 0.75f);
  drain(g, brim / 2);
}

int main(int count, char **words) {
  Grid g = {atol(words[1])};
  g.level = malloc(g.cells * sizeof(float));
  for (long i = 0; i < g.cells; i++)
    g.level[i] = i % 97 / 64.0f;
  for (int k = 2; k < count; k++) {
    set_mode(atoi(words[k]));
    day(&g, 1.0f - 0.01f * k, 0.9f * k);
  }
  printf("%a\n", total(&g));
}
