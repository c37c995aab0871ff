/* Memory, input and output for a generated program, which gets a copy of this
 * text ahead of its main. */
#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* Code built with -weft-count-runs increments these. */
volatile uint64_t weft_fast_runs, weft_original_runs;

enum Kind { BITS8, BITS16, BITS32, BITS64, FLOAT, DOUBLE };
enum Position { AFTER_GUARD, BEFORE_GUARD, BETWEEN_MARGINS };
enum Protection { READ_ONLY, WRITABLE };
/* A guard is longer than any array, so a stray row cannot step over it. */
enum { GUARD_BYTES = 8 << 20, MARGIN_BYTES = 72, MAX_WATCHED = 256 };

/* What end_call prints. */
static struct Watched {
  enum Kind kind;
  void *start;
  size_t bytes;
  int is_mapped;
} watched[MAX_WATCHED];
static int watched_count;
static uint64_t random_state;

double bend(double x) { return x / (1.0 + x * x); }
int scramble(uint64_t x) { return (int)(x * 0x9e3779b97f4a7c15u >> 57); }

static void require(int condition, const char *what) {
  if (!condition) {
    perror(what);
    exit(3);
  }
}

static long opaque(long value) {
  volatile long hidden = value;
  return hidden;
}

static void *at(char *region, long bytes) { return region + opaque(bytes); }

#define FILL(type, value)                                                      \
  for (type *p = start, *end = p + bytes / sizeof *p; p != end; p++) {         \
    random_state = random_state * 6364136223846793005u + 1442695040888963407u; \
    *p = (type)(value);                                                        \
  }                                                                            \
  break

/* Integers are small, so that there are ties and zero divisors. Reals fill
 * their mantissa, so that a sum in another order rounds differently. */
#define INTEGER ((int)((random_state >> 33) % 201) - 100)
#define REAL (((double)(random_state >> 11) * 0x1p-53 - 0.5) * 1.7)

/* Fills the memory with input, and has end_call print it. */
static void watch(enum Kind kind, void *start, size_t bytes) {
  require(watched_count < MAX_WATCHED, "too many arrays");
  watched[watched_count++] = (struct Watched){kind, start, bytes, 0};
  switch (kind) {
  case BITS8:
    FILL(int8_t, INTEGER);
  case BITS16:
    FILL(int16_t, INTEGER);
  case BITS32:
    FILL(int32_t, INTEGER);
  case BITS64:
    FILL(int64_t, INTEGER);
  case FLOAT:
    FILL(float, REAL);
  case DOUBLE:
    FILL(double, REAL);
  }
}

/* The rest of the region's pages is watched too, to show a stray store. */
static char *map_region(enum Kind kind, size_t bytes, enum Position position,
                        enum Protection protection) {
  size_t page = (size_t)sysconf(_SC_PAGESIZE);
  size_t margin = position == BETWEEN_MARGINS ? MARGIN_BYTES : 0;
  size_t usable = (bytes + 2 * margin + page - 1) / page * page;
  char *mapping = mmap(NULL, usable + 2 * GUARD_BYTES, PROT_NONE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  require(mapping != MAP_FAILED, "mmap");
  char *start = mapping + GUARD_BYTES;
  require(!mprotect(start, usable, PROT_READ | PROT_WRITE), "mprotect");
  watch(kind, start, usable);
  watched[watched_count - 1].is_mapped = 1;
  if (protection == READ_ONLY)
    require(!mprotect(start, usable, PROT_READ), "mprotect");
  return start + (position == BEFORE_GUARD ? usable - bytes : margin);
}

#define REPLACE_NANS(type)                                                     \
  for (type *p = w->start, *end = p + w->bytes / sizeof *p; p != end; p++)     \
    if (*p != *p)                                                              \
      *p = (type)__builtin_nan("");

/* The sign and payload of a NaN are free to differ. Input has no NaN, so this
 * never stores to a read-only region. */
static void print_watched(const struct Watched *w) {
  if (w->kind == FLOAT)
    REPLACE_NANS(float)
  if (w->kind == DOUBLE)
    REPLACE_NANS(double)
  fwrite(w->start, 1, w->bytes, stdout);
}

static void begin_program(uint64_t seed) { random_state = seed; }

/* Flushed, so that the output of a crashed program names its last call. */
static void begin_call(const char *description) {
  printf("\n=== %s\n", description);
  fflush(stdout);
}

static void end_call(void) {
#ifndef __NO_MATH_ERRNO__
  printf("errno %d\n", errno);
#endif
  for (struct Watched *w = watched; w != watched + watched_count; w++) {
    print_watched(w);
    if (w->is_mapped)
      munmap((char *)w->start - GUARD_BYTES, w->bytes + 2 * GUARD_BYTES);
  }
  watched_count = 0;
}

static int end_program(void) {
  fprintf(stderr, "fast runs %llu, original runs %llu\n",
          (unsigned long long)weft_fast_runs,
          (unsigned long long)weft_original_runs);
  require(!fflush(stdout) && !ferror(stdout), "stdout");
  return 0;
}
