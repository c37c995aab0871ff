/* The code that the optimizer never sees: input, output and guarded memory. It
 * is valid C and C++. */
#include <sys/mman.h>
#include <unistd.h>

/* Code built with -weft-count-runs increments these. */
volatile uint64_t weft_fast_runs, weft_original_runs;

static uint64_t random_state;
static const long *next_input = inputs;

long input(void) { return *next_input++; }

uint64_t random_bits(void) {
  random_state = random_state * 6364136223846793005u + 1442695040888963407u;
  return random_state ^ random_state >> 29;
}

void put_integer(uint64_t value) { fwrite(&value, sizeof value, 1, stdout); }
void put_real(double value) { fwrite(&value, sizeof value, 1, stdout); }

void put_bytes(const void *start, long bytes) {
  if (bytes > 0)
    fwrite(start, 1, bytes, stdout);
}

/* Flushed, so that the output of a crashed program names its last round. */
void begin_round(long size) {
  static int number;
  printf("\n=== round %d, size %ld\n", number++, size);
  fflush(stdout);
}

/* Null if empty. Otherwise one end of the memory touches a guard page. */
void *obtain(long bytes) {
  if (bytes <= 0)
    return NULL;
  long page = sysconf(_SC_PAGESIZE), usable = (bytes + page - 1) / page * page;
  char *start = (char *)mmap(NULL, usable + 2 * page, PROT_NONE,
                             MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED ||
      mprotect(start + page, usable, PROT_READ | PROT_WRITE)) {
    perror("obtain");
    exit(3);
  }
  return start + page + (random_bits() >> 62 ? usable - bytes : 0);
}

int end_program(void) {
  fprintf(stderr, "program: fast runs %llu, original runs %llu\n",
          (unsigned long long)weft_fast_runs,
          (unsigned long long)weft_original_runs);
  return fflush(stdout) || ferror(stdout) ? 3 : 0;
}
