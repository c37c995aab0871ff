// Loops whose first or last iterations differ, at every small size. The arrays
// have their exact size between inaccessible pages, so a stray access crashes.
#include "case.h"

#include <sys/mman.h>
#include <unistd.h>

// weft-expect: ^10:.*peeled the last 1 .*1 test on the index
KERNEL void ring(int *out, const int *in, int n) {
  for (int i = 0; i < n; i++)
    out[i] = (i ? in[i - 1] : in[n - 1]) + 3 * (i == n - 1 ? in[0] : in[i + 1]);
}

// weft-expect: peeled the first 1 .*wrap-around variable 'previous'
KERNEL void lag(int *out, const int *in, int n) {
  int previous = n - 1;
  for (int i = 0; i < n; previous = i++)
    out[i] = in[i] + 3 * in[previous];
}

// weft-expect: peeled the first 2 .*wrap-around variable 'older'
KERNEL void lag_twice(int *out, const int *in, long n) {
  long older = 0, old = n - 1;
  for (long i = 0; i < n; i++) {
    out[i] = in[i] + 3 * in[old] + 5 * in[older];
    older = old;
    old = i;
  }
}

KERNEL void lag_pointer(int *out, const int *in, size_t n) {
  const int *previous = in + n;
  for (const int *at = in; at != in + n; previous = ++at)
    *out++ = *at + 3 * previous[-1];
}

static int clamp(int i, int n) { return i < 0 ? 0 : i > n - 1 ? n - 1 : i; }

// weft-expect: peeled the first 2 and the last 2 .*2 tests
KERNEL void clamped(int *out, const int *in, int n) {
  for (int i = 0; i < n; i++)
    out[i] = in[clamp(i - 2, n)] + 3 * in[clamp(i + 2, n)];
}

KERNEL void modulo(int *out, const int *in, int n) {
  for (int i = 0; i < n; i++)
    out[i] = in[(i + n - 1) % n] + 3 * in[(i + 1) % n];
}

KERNEL void modulo_unsigned(int *out, const int *in, size_t n) {
  for (size_t i = 0; i < n; i++)
    out[i] = in[(i + 1) % n] + 3 * in[(i + 2) % n];
}

KERNEL void guarded(int *out, const int *in, unsigned n) {
  for (unsigned i = 0; i < n; i++) {
    int sum = in[i];
    if (i > 0)
      sum += 3 * in[i - 1];
    if (i + 1 < n)
      sum += 5 * in[i + 1];
    out[i] = sum;
  }
}

KERNEL int downwards(int *out, const int *in, int n) {
  int sum = 0;
  for (int i = n - 1; i >= 0; i--)
    sum += out[i] = in[i > 0 ? i - 1 : n - 1] + 3 * in[i < n - 1 ? i + 1 : 0];
  return sum;
}

KERNEL void rows(int *out, const int *in, int height, int width) {
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      out[y * width + x] = in[y * width + (x < width - 1 ? x + 1 : x)];
}

// The bound n - 2 wraps when n is 1.
KERNEL void wrapped_bound(int *out, const int *in, size_t n) {
  for (size_t i = 0; i < n; i++)
    out[i] = in[i < n - 2 ? i : 0];
}

// The narrow index comes round again, so its test must stay.
KERNEL void narrow_index(int *out, const int *in, int n) {
  for (int i = 0; i < n; i++)
    out[i] = in[(uint8_t)i == (uint8_t)(n - 1) ? 0 : i];
}

static int *fenced(size_t size, int at_start) {
  size_t page = (size_t)sysconf(_SC_PAGESIZE);
  size_t span = (size + page - 1) / page * page;
  char *base = mmap(NULL, span + 2 * page, PROT_NONE,
                    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  /* qemu-user refuses to protect an empty span. */
  if (base == MAP_FAILED ||
      (span && mprotect(base + page, span, PROT_READ | PROT_WRITE)))
    abort();
  return (int *)(base + page + (at_start ? 0 : span - size));
}

#define RUN(call) (call, case_hash(out, size))

int main(void) {
  for (int at_start = 0; at_start < 2; at_start++)
    for (int count = 0; count < 700; count += count < 40 ? 1 : 131) {
      int n = (int)case_opaque(count);
      size_t size = n * sizeof(int);
      int *in = fenced(size, at_start), *out = fenced(size, at_start);
      for (int i = 0; i < n; i++)
        in[i] = (int)(case_random_bits() % 1000);
      RUN(ring(out, in, n));
      RUN(lag(out, in, n));
      RUN(lag_twice(out, in, n));
      RUN(lag_pointer(out, in, n));
      RUN(clamped(out, in, n));
      RUN(modulo(out, in, n));
      RUN(modulo_unsigned(out, in, n));
      RUN(guarded(out, in, n));
      int sum = downwards(out, in, n);
      RUN(case_hash(&sum, sizeof sum));
      RUN(rows(out, in, 3, n / 3));
      RUN(wrapped_bound(out, in, n));
      RUN(narrow_index(out, in, n));
      RUN(ring(out, out, n));
    }
  return case_finish();
}
