/* Runs each kernel, large and then small, and prints a hash of its results. */
#include "kernels.h"

long write(int file, const void *bytes, size_t size);
int fesetround(int mode);

/* Counted under -weft-count-runs. */
unsigned long long weft_fast_runs, weft_original_runs;

enum { SIDE = 203, MOST = SIDE * SIDE };
static double a[MOST], b[MOST], c[MOST];
static float floats[MOST];
static int ints[MOST], results[MOST];
static short shorts[MOST], echoed[MOST];

static void print(int file, unsigned value) {
  char text[9] = {[8] = '\n'};
  for (int i = 0; i < 8; i++)
    text[i] = "0123456789abcdef"[value >> (28 - 4 * i) & 15];
  write(file, text, sizeof text);
}

void note(int event) { print(1, event); }

static void show(const void *data, size_t size) {
  unsigned hash = 0;
  for (size_t i = 0; i < size; i++)
    hash = hash * 31 + ((const unsigned char *)data)[i];
  print(1, hash);
}

static void run(int side) {
  int n = side * side;
  unsigned totals[2] = {0};
  product(side, c, a, b);
  show(c, sizeof c);
  relax(side, c);
  show(c, sizeof c);
  scale(n, b, c);
  show(b, sizeof b);
  smooth(n, c, b);
  show(c, sizeof c);
  sums(n, totals, totals + 1, (unsigned *)ints);
  show(totals, sizeof totals);
  divide(n, results, ints, -side);
  show(results, sizeof results);
  echo(n / 8, echoed, shorts);
  show(echoed, sizeof echoed);
  ring(n, results, ints);
  show(results, sizeof results);
  master(&(Track){n, floats, side < SIDE});
  show(floats, sizeof floats);
  double x = drift(side % 16);
  show(&x, sizeof x);
}

int main(void) {
  unsigned state = 1;
  for (int i = 0; i < MOST; i++) {
    ints[i] = (int)(state = state * 1664525 + 1013904223);
    shorts[i] = (short)(state >> 20);
    floats[i] = a[i] = shorts[i] / 7.0;
    b[i] = (ints[i] >> 8) / 3.0;
  }
#ifdef ROUNDING
  fesetround(ROUNDING);
#endif
  run(SIDE);
  run(3); // small
#ifdef COUNT_RUNS
  print(2, weft_fast_runs);
#endif
  return 0;
}
