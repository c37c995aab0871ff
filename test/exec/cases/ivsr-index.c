/* Quotient and remainder of the index: rows that start and end anywhere, narrow and negative
 * widths, indices that are negative or wrap, values carried across rows, and early exits. */
// weft-expect: ^1\d:.*rows and columns.*'w'
// weft-expect: with counters
// weft-expect: rows and columns.*from 128 iterations
#include "case.h"

#include <limits.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

static unsigned out[1024], table[1024];

KERNEL unsigned carried(int lo, int hi, int w) {
  unsigned hash = 1, last = 0;
  for (int i = lo; i < hi; i++) {
    last = i % w;
    hash = hash * 31 + (unsigned)(i / w) * 1000 + last;
  }
  return hash ^ last << 8;
}

KERNEL void wrapping(unsigned first, int n, unsigned w) {
  for (int k = 0; k < n; k++, first++)
    out[k] = first / w * 77 + first % w;
}

KERNEL void wide(uint64_t first, int n, uint64_t w) {
  for (int k = 0; k < n; k++)
    if (table[k] & 7)
      out[k] = (first + k) / w * 77 + (first + k) % w;
}

KERNEL void volume(int n, int w, int h) {
  for (int i = 0; i < n; i++)
    out[i] = i % w + i / w % h * 100 + i / (w * h) * 10000;
}

KERNEL void fixed_width(int n) {
  for (int i = 0; i < n; i++)
    out[i] = table[i / 100] + table[i % 100];
}

KERNEL void until_zero(int w) {
  for (int i = 0; table[i]; i++)
    out[i] = i / w * 77 + i % w;
}

KERNEL void strided(unsigned short first, unsigned char step, int w) {
  for (int i = first, k = 0; table[k]; i += step, k++)
    out[k] = i / w * 77 + i % w;
}

static void record(void) { case_hash(out, sizeof out); }

int main(void) {
  static const int widths[] = {1, 2, 15, 16, 17, 100, -1, -16, INT_MAX, INT_MIN};
  static const int starts[] = {0, 1, 15, 16, -1, -40, INT_MAX - 300, INT_MIN + 1};
  static const int lengths[] = {0, 1, 15, 16, 17, 32, 127, 128, 300};
  for (size_t i = 0; i < 400; i++)
    table[i] = case_random_bits() | 8;
  for (size_t a = 0; a < COUNT(widths); a++) {
    int w = case_opaque(widths[a]);
    for (size_t b = 0; b < COUNT(lengths); b++) {
      int n = case_opaque(lengths[b]);
      for (size_t c = 0; c < COUNT(starts); c++) {
        int first = case_opaque(starts[c]);
        unsigned hash = carried(first, first + n, w);
        case_hash(&hash, sizeof hash);
        wrapping(first, n, w), record();
        wide(first, n, w), record();
      }
      if (w > -1000 && w < 1000)
        volume(n, w, case_opaque(3)), record();
      fixed_width(n), record();
      strided(n * 7, n, w), record();
    }
    until_zero(w), record();
  }
  return case_finish();
}
