/* Arrays that touch a page which faults, so that an access past an edge ends the program. */
#ifndef FENCED_H
#define FENCED_H

#include "case.h"
#include <errno.h>
#include <sys/mman.h>

/* A multiple of any page size. */
enum { FencedBytes = 1 << 18 };

/* `count` random numbers in [-0.01, 0.99), at the start or the end of one of three areas. */
static double *fenced(int area, size_t count, int is_at_end) {
  static char *memory;
  if (!memory) {
    memory = (char *)mmap(0, 7 * FencedBytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    for (int i = 0; i < 3; i++)
      if (mprotect(memory + (2 * i + 1) * FencedBytes, FencedBytes, PROT_READ | PROT_WRITE))
        abort();
  }
  double *array = (double *)(memory + (2 * area + 1) * FencedBytes);
  if (is_at_end)
    array += FencedBytes / sizeof(double) - count;
  for (size_t i = 0; i < count; i++)
    array[i] = case_random() - 0.01;
  return array;
}

/* It has n x m elements of `out`, n x p of `a`, and p x m of `b`. */
typedef void FencedKernel(int n, int m, int p, double *out, double *a, double *b);

/* Runs a kernel with sides at and around those of tiles. Its errno is part of the result. */
static void run_fenced(FencedKernel *kernel) {
  static const int sides[] = {1, 2, 5, 7, 8, 9, 16, 23, 31, 33, 49, 65};
  enum { Count = sizeof sides / sizeof sides[0] };
  for (int i = 0; i < Count * Count; i++) {
    int n = sides[i / Count], m = sides[i % Count], p = sides[(i / Count + 5 * i) % Count];
    for (int is_at_end = 0; is_at_end < 2; is_at_end++) {
      double *out = fenced(0, n * m, is_at_end), *a = fenced(1, n * p, is_at_end);
      double *b = fenced(2, p * m, is_at_end);
      errno = 0;
      kernel(n, m, p, out, a, b);
      int error = errno;
      case_hash(&error, sizeof error);
      /* The bits of a NaN may differ. */
      for (int j = 0; j < n * m; j++)
        out[j] = out[j] == out[j] ? out[j] : -1;
      case_hash(out, n * m * sizeof(double));
    }
  }
}

#endif
