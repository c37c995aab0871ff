#include <stddef.h>

void *malloc(size_t);
void *calloc(size_t, size_t);
void free(void *);

#define LOCAL __attribute__((noinline)) static

typedef struct {
  double mass, x, y, z;
} Body;

// A loop that would gain, on the line that uses the macro.
#define GROW(array, n)                                                         \
  for (int i = 0; i < (n); i++)                                                \
  (array)[i].mass *= 2
