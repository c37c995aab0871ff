/* What the programs that take their size as an argument share. Such a program prints a checksum
 * of the first call's result, and the time of one call. */
#ifndef SIZED_H
#define SIZED_H

#include "case.h"

/* How long a kernel is repeated, and the shortest batch of calls whose time is trusted. */
#ifndef SIZED_SECONDS
#define SIZED_SECONDS 0.03
#endif
#define SIZED_BATCH_SECONDS (SIZED_SECONDS / 30)

/* Where a programmer would start threads by hand. */
#ifdef BY_HAND
#define SIZED_PARALLEL_FOR _Pragma("omp parallel for")
#else
#define SIZED_PARALLEL_FOR
#endif

static inline int sized_argument(int argc, char **argv) {
  int n = argc > 1 ? atoi(argv[1]) : 0;
  /* The kernels index with an int. */
  if (n < 1 || n > 40000) {
    fprintf(stderr, "usage: %s SIZE, from 1 to 40000\n", argv[0]);
    exit(2);
  }
  return n;
}

static inline double *sized_random(int count) {
  double *values = malloc(count * sizeof(double));
  if (!values) {
    perror("malloc");
    exit(2);
  }
  for (int i = 0; i < count; i++)
    values[i] = case_random();
  return values;
}

/* Runs `hash` after the first `call` only, since the number of later ones depends on the speed.
 * Sets case_seconds to the time of one call in the quickest batch. */
#define SIZED_TIME(call, hash)                                                                     \
  do {                                                                                             \
    CASE_TIME(call);                                                                               \
    hash;                                                                                          \
    double sized_spent = case_seconds;                                                             \
    for (long sized_calls = 1; sized_spent < SIZED_SECONDS;) {                                     \
      double sized_start = case_now();                                                             \
      for (long sized_done = 0; sized_done < sized_calls; sized_done++) {                          \
        call;                                                                                      \
        __asm__ volatile("" ::: "memory");                                                         \
      }                                                                                            \
      double sized_batch = case_now() - sized_start;                                               \
      sized_spent += sized_batch;                                                                  \
      if (sized_batch < SIZED_BATCH_SECONDS)                                                       \
        sized_calls *= 2;                                                                          \
      else if (sized_batch / sized_calls < case_seconds)                                           \
        case_seconds = sized_batch / sized_calls;                                                  \
    }                                                                                              \
  } while (0)

static inline int sized_finish(void) {
  printf("checksum %016llx\n", (unsigned long long)case_sum);
  fprintf(stderr, "seconds %.6e\n", case_seconds);
  return 0;
}

#endif
