/* Calls the kernel that its argument names with an array that is one element short. */
#include "kernels.h"

void *calloc(size_t count, size_t size);
int strcmp(const char *, const char *);
void note(int event) {}

static const char *wanted;
static void *array(const char *name, int count, size_t size) {
  return calloc(count - !strcmp(name, wanted), size);
}

/* No array of the caller's shows this overrun. */
__attribute__((noinline)) void scratch(int n, int room, double *out, const double *in) {
  double *half = malloc(room * sizeof *half);
  for (int i = 0; i < n; i++)
    half[i] = in[i] * 0.7;
  for (int i = 1; i < n; i++)
    out[i] = half[i - 1] + half[i];
  free(half);
}

int main(int count, char **arguments) {
  enum { SIDE = 203, N = SIDE * SIDE };
  volatile int n = N;
  unsigned totals[2] = {0};
  wanted = arguments[1];
  product(SIDE, array("product-c", N, 8), array("product-a", N, 8), array("product-b", N, 8));
  relax(SIDE, array("relax", N - 1, 8));
  scale(N, array("scale-out", N, 8), array("scale-in", N, 8));
  smooth(N, array("smooth-out", N, 8), array("smooth-in", N, 8));
  sums(N, totals, totals + 1, array("sums", N, 4));
  divide(N, array("divide", N, 4), array("", N, 4), 3);
  ring(N, array("", N, 4), array("ring", N, 4));
  master(&(Track){N, array("master", N, 4)});
  scratch(n, n - !strcmp(wanted, "scratch"), array("", N, 8), array("", N, 8));
  return 0;
}
