extern "C" {
#include "body.h"
}

#ifdef REPLACE
size_t total;
void *operator new(size_t size) { return malloc((total += size, size)); }
#endif

double weigh(int n) {
  Body *bodies = new Body[n]();
  GROW(bodies, n);
  return bodies[n / 2].mass;
}
