/* Runs a kernel on both sides of its guard: at sizes that are empty, too small to gain, and at and
 * around the edges of tiles, on arrays that are apart, adjacent and overlapping. */
#ifndef SWEEP_H
#define SWEEP_H

#include "case.h"

/* A kernel may use max(n, m) squared elements of each array, and writes at least to `out`. */
typedef void SweepKernel(int n, int m, double *out, double *a, double *b);

static void sweep_once(SweepKernel *kernel, int n, int m, size_t count, size_t a_offset) {
  double *memory = (double *)malloc(3 * count * sizeof(double));
  if (!memory)
    abort();
  /* Small enough that overlapping products stay finite: NaN payloads may differ. */
  for (size_t i = 0; i < 3 * count; i++)
    memory[i] = (case_random() - 0.5) / 64;
  kernel((int)case_opaque(n), (int)case_opaque(m), memory, memory + a_offset, memory + 2 * count);
  case_hash(memory, 3 * count * sizeof(double));
  free(memory);
}

static int sweep(SweepKernel *kernel) {
  static const int sizes[][2] = {{0, 0},   {0, 40},  {40, 0},  {-3, 40},   {1, 1},
                                 {1, 70},  {70, 1},  {15, 15}, {16, 32},   {33, 17},
                                 {63, 65}, {64, 64}, {65, 63}, {129, 257}, {3, 515}};
  for (size_t s = 0; s < sizeof sizes / sizeof sizes[0]; s++) {
    int n = sizes[s][0], m = sizes[s][1];
    size_t side = (size_t)(n > m ? n : m), count = side ? side * side : 1;
    size_t used = n > 0 && m > 0 ? (size_t)n * (size_t)m : 1;
    /* Apart, adjacent, one element shared, shifted by one, and the same. */
    const size_t offsets[] = {count, used, used - 1, 1, 0};
    for (size_t o = 0; o < sizeof offsets / sizeof offsets[0]; o++)
      sweep_once(kernel, n, m, count, offsets[o]);
  }
  return case_finish();
}

#endif
