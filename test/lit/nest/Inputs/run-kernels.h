// Runs each KERNEL on many sizes, and prints a hash of what it leaves in memory.
#include <setjmp.h>
#include <stdio.h>

enum { Half = 2048, Rows = 16, MostKernels = 64 };

static struct { const char *name; void (*run)(PARAMETERS); } kernels[MostKernels];
static int count;
#define KERNEL(name) CASE(name); \
  __attribute__((constructor)) static void add_##name(void) { \
    kernels[count++] = (__typeof__(*kernels)){#name, name}; \
  } \
  CASE(name)

static jmp_buf failed;
void fail(void) { longjmp(failed, 1); }

static struct {
  signed char a[2 * Half];
  long b[2 * Half], k[Half];
  double x[2 * Half];
} memory;

__attribute__((optnone, noinline)) static void run(int which, long n, long m) {
  for (int i = 0; i < 2 * Half; i++) {
    memory.a[i] = i * 37 + i / 256;
    memory.x[i] = memory.b[i] = i % 23;
    memory.k[i / 2] = i / 2 * 7 % 13 - 3;
  }
  struct row rows[2 * Rows];
  for (int i = 0; i < 2 * Rows; i++) {
    char *begin = (char *)memory.a + 16 * i;
    rows[i] = (struct row){begin, begin + (i >= Rows ? 5 : i == m ? 3 : 9)};
  }
  struct sizes h = {n, m};
  int has_failed = setjmp(failed);
  if (!has_failed)
    kernels[which].run(n, m, memory.a + Half, &h, rows, memory.b + Half, memory.x + Half, memory.k);
  unsigned long hash = 0;
  for (unsigned long i = 0; i < sizeof memory / 8; i++)
    hash = hash * 31 + ((unsigned long __attribute__((may_alias)) *)&memory)[i];
  printf("%s(%ld, %ld): %d %lx\n", kernels[which].name, n, m, has_failed, hash);
}

__attribute__((optnone, noinline)) int main(void) {
  static const long Others[] = {-40, -3, 0, 1, 6, 10, 12, 40, 125};
  for (int which = 0; which < count; which++)
    for (long n = 0; n <= 6; n += n < 2 ? 1 : 4)
      for (unsigned i = 0; i < sizeof Others / sizeof *Others; i++)
        run(which, n, Others[i]);
}
