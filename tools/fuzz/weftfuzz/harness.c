/* Memory, input and output for a generated program, which gets a copy of this
 * text ahead of its main. */
#include <errno.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Code built with -weft-count-runs increments these. */
volatile uint64_t weft_fast_runs, weft_original_runs;

enum Kind { BITS8, BITS16, BITS32, BITS64, FLOAT, DOUBLE };
enum Position { AFTER_GUARD, BEFORE_GUARD, BETWEEN_MARGINS };
enum Protection { READ_ONLY, WRITABLE };
/* A guard is longer than any array, so a stray row cannot step over it. */
enum { GUARD_BYTES = 8 << 20, MAX_WATCHED = 4096 };

/* All regions lie in one mapping. Its address is fixed, so that stored pointers
 * are the same in every run, and is one that ThreadSanitizer leaves free. Its
 * first part stays empty, since an array's pointer may be 2^32 cells below the
 * cells that are used. */
#define ARENA ((char *)0x8000000000)
#define ARENA_BYTES ((size_t)1 << 40)
#define FIRST_REGION (ARENA + ((size_t)1 << 36))
#define DANGLING ((void *)(FIRST_REGION - GUARD_BYTES))
static char *next_region;

/* What end_call prints. */
static struct Watched {
  enum Kind kind;
  void *start;
  size_t bytes;
  enum Protection protection;
} watched[MAX_WATCHED];
static int watched_count;
static uint64_t random_state;
static jmp_buf on_failure;
static const void *published;

double bend(double x) { return x / (1.0 + x * x); }
int scramble(uint64_t x) { return (int)(x * 0x9e3779b97f4a7c15u >> 57); }
void note_failure(void) { printf("a check failed\n"); }
void publish(const void *temporary) { published = temporary; }

void fail(void) {
  note_failure();
  longjmp(on_failure, 1);
}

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

static uint64_t next_random(void) {
  random_state = random_state * 6364136223846793005u + 1442695040888963407u;
  return random_state >> 33;
}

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
  watched[watched_count++] = (struct Watched){kind, start, bytes, WRITABLE};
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

static size_t in_whole_pages(size_t bytes) {
  size_t page = (size_t)sysconf(_SC_PAGESIZE);
  return (bytes + page - 1) / page * page;
}

static void open_pages(enum Kind kind, char *start, size_t bytes,
                       enum Protection protection) {
  require(!mprotect(start, bytes, PROT_READ | PROT_WRITE), "mprotect");
  watch(kind, start, bytes);
  watched[watched_count - 1].protection = protection;
  next_region = start + bytes + GUARD_BYTES;
}

/* The rest of the region's pages is watched too, to show a stray store. */
static char *map_region(enum Kind kind, size_t bytes, enum Position position,
                        size_t margin, enum Protection protection) {
  if (position != BETWEEN_MARGINS)
    margin = 0;
  size_t usable = in_whole_pages(bytes + 2 * margin);
  char *start = next_region;
  open_pages(kind, start, usable, protection);
  return start + (position == BEFORE_GUARD ? usable - bytes : margin);
}

/* A region of whole pages with memory only in a window at each end. */
static char *map_ends(enum Kind kind, size_t bytes, size_t window,
                      enum Protection protection) {
  char *start = next_region;
  window = in_whole_pages(window);
  open_pages(kind, start, window, protection);
  open_pages(kind, start + bytes - window, window, protection);
  return start;
}

static void *make_vector(char *begin, long bytes) {
  struct vector *vector =
      (void *)map_region(BITS8, sizeof *vector, BEFORE_GUARD, 0, WRITABLE);
  *vector = (struct vector){begin, begin + bytes, begin + bytes};
  return vector;
}

/* In bytes: where column 0 is in the block, the part that is used, and the
 * length that the row declares. */
struct Row {
  long start, first, stop, length;
};
enum { NULL_ROW = -1, DANGLING_ROW = -2 }; /* As 'stop'. */

/* An entry of the table is one pointer, or three. Without a block, each row is
 * a region of its own. */
static void set_rows(char **table, int words, const struct Row *rows, int count,
                     char *block, enum Kind kind, enum Protection protection) {
  for (const struct Row *row = rows; row != rows + count; row++) {
    char *begin = row->stop == NULL_ROW ? NULL : DANGLING;
    if (row->stop >= 0 && block)
      begin = block + row->start;
    else if (row->stop >= 0)
      begin = map_region(kind, row->stop - row->first, next_random() % 2, 0,
                         protection) -
              row->first;
    for (int word = 0; word < words; word++)
      *table++ = word && begin ? begin + row->length : begin;
  }
}

enum Pattern { IDENTITY, ALL_BUT_ONE, SHIFTED, REVERSED, LARGEST, SHUFFLED };

/* Fills cells [first, stop) with values below the bound, little end first. */
static void set_indices(char *cells, long size, long first, long stop,
                        long bound, enum Pattern pattern) {
  long odd = next_random() % 2 ? stop - 1 : first + next_random() % (stop - first);
  for (long i = first; i < stop; i++) {
    long values[] = {i, i == odd ? i + bound / 2 : i, i + 1, stop - 1 - i, -1,
                     next_random()};
    long value = (values[pattern] % bound + bound) % bound;
    memcpy(cells + i * size, &value, size);
  }
}

/* Moves a stored pointer if that changes only its lowest byte, so that it is
 * valid all the while that it is copied byte by byte. */
static void nudge(char **pointer, long bytes) {
  if (((uintptr_t)*pointer & 255) + bytes < 256)
    *pointer += bytes;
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

/* Prints the temporary that the kernel has published. */
void observe(size_t bytes, size_t real_size) {
  enum Kind kind = real_size == 8 ? DOUBLE : real_size ? FLOAT : BITS8;
  int saved = errno;
  struct Watched copy = {kind, malloc(bytes), bytes, WRITABLE};
  require(copy.start != NULL, "malloc");
  memcpy(copy.start, published, bytes);
  print_watched(&copy);
  free(copy.start);
  errno = saved;
}

static void clear_arena(int flags) {
  flags |= MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
  require(mmap(ARENA, ARENA_BYTES, PROT_NONE, flags, -1, 0) == ARENA, "mmap");
  next_region = FIRST_REGION;
}

static void begin_program(uint64_t seed) {
  random_state = seed;
  clear_arena(0);
}

/* Flushed, so that the output of a crashed program names its last call. */
static void begin_call(const char *description) {
  printf("\n=== %s\n", description);
  fflush(stdout);
}

/* Comes last before the kernel. */
static void seal(void) {
  for (struct Watched *w = watched; w != watched + watched_count; w++)
    if (w->protection == READ_ONLY)
      require(!mprotect(w->start, w->bytes, PROT_READ), "mprotect");
  errno = 0;
}

static void end_call(void) {
#ifndef __NO_MATH_ERRNO__
  printf("errno %d\n", errno);
#endif
  for (struct Watched *w = watched; w != watched + watched_count; w++)
    print_watched(w);
  watched_count = 0;
  clear_arena(MAP_FIXED);
}

static void end_kernel(const char *name) {
  fprintf(stderr, "%s: fast runs %llu, original runs %llu\n", name,
          (unsigned long long)weft_fast_runs,
          (unsigned long long)weft_original_runs);
  weft_fast_runs = weft_original_runs = 0;
}

static int end_program(void) {
  require(!fflush(stdout) && !ferror(stdout), "stdout");
  return 0;
}
