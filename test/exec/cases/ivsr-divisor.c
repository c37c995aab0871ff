/* Division by a fixed value at every width, in vector and scalar loops, on both sides of the guard
 * on the trip count; and floating-point divisors that are, or nearly are, powers of two. */
// weft-expect: division by 'd' with a multiplication.*from 16 iterations
// weft-expect: division by 'd' with a multiplication.*from 32 iterations
// weft-expect: division by a power of two
#include "case.h"

#include <math.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum { SIZE = 77 };

static uint64_t bits[SIZE];

#define INTEGER_CASE(T)                                                                            \
  KERNEL void split_##T(T *q, T *r, const T *x, int n, T d) {                                      \
    for (int i = 0; i < n; i++) {                                                                  \
      T value = x[i];                                                                              \
      q[i] = value / d;                                                                            \
      r[i] = value % d;                                                                            \
    }                                                                                              \
  }                                                                                                \
  KERNEL T scatter_##T(T *q, const T *x, int n, T d) {                                             \
    T last = 0;                                                                                    \
    for (int i = 0; i < n; i++)                                                                    \
      q[x[i] & 63] = last = x[i] % d;                                                              \
    return last;                                                                                   \
  }                                                                                                \
  static void run_##T(int n, T d) {                                                                \
    T x[SIZE], q[SIZE] = {0}, r[SIZE] = {0};                                                       \
    for (int i = 0; i < SIZE; i++)                                                                 \
      x[i] = (T)(d == (T)-1 ? bits[i] | 1 : bits[i]);                                              \
    split_##T(q, r, x, d ? n : 0, d);                                                              \
    case_hash(q, sizeof q);                                                                        \
    case_hash(r, sizeof r);                                                                        \
    r[0] = scatter_##T(q, x, d ? n : 0, d);                                                        \
    case_hash(q, sizeof q);                                                                        \
    case_hash(r, sizeof *r);                                                                       \
  }

INTEGER_CASE(uint8_t)
INTEGER_CASE(uint16_t)
INTEGER_CASE(int32_t)
INTEGER_CASE(uint32_t)
INTEGER_CASE(int64_t)
INTEGER_CASE(uint64_t)

KERNEL void scale(float *out, const float *x, int n, float d) {
  for (int i = 0; i < n; i++)
    out[i] = x[i] / d;
}

int main(void) {
  static const int lengths[] = {1, 15, 16, 31, 32, SIZE};
  for (int i = 0; i < SIZE; i++) {
    uint64_t high = case_random_bits();
    bits[i] = high << 32 | case_random_bits();
  }
  memcpy(bits, (uint64_t[]){0, UINT64_MAX, INT64_MAX, 1ULL << 63, INT32_MAX, 1U << 31}, 48);
  for (size_t k = 0; k < COUNT(lengths); k++)
    for (int bit = 0; bit < 64; bit++)
      for (int variant = 0; variant < 7; variant++) {
        uint64_t d = variant == 6 ? bits[bit] >> bit : (1ULL << bit) + variant / 2 - 1;
        d = case_opaque(variant % 2 ? -d : d);
        int n = case_opaque(lengths[k]);
        run_uint8_t(n, d), run_uint16_t(n, d);
        run_int32_t(n, d), run_uint32_t(n, d);
        run_int64_t(n, d), run_uint64_t(n, d);
      }

  float x[SIZE], out[SIZE];
  for (int i = 0; i < SIZE; i++)
    x[i] = ldexpf(case_random() - 1.5, i * 7 / 2 - 140);
  for (int exponent = -151; exponent <= 128; exponent++)
    for (int factor = -1; factor <= 3; factor += 2) {
      scale(out, x, case_opaque(SIZE), ldexpf(factor, exponent));
      case_hash(out, sizeof out);
    }
  return case_finish();
}
