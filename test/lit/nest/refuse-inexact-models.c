// Loops for which the obvious model would be wrong, or might overflow.
// RUN: %as_written --target=x86_64-linux-gnu %s \
// RUN:   | %lift -passes=sroa,simplifycfg,weft-nest -disable-output 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='left as'
#include "Inputs/kernels.h"

#define STEPS(by) long i = 0; for (signed char c = 0; c < 120 + (int)(h->u & 1); c += by) a[i++] = 1
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
CASE(reaches_bound) { STEPS(2); }
// The counter wraps before it reaches the bound: 0, 100, -56.
// CHECK: :[[@LINE+1]]:{{.*}}(unknown-trip-count)
CASE(wraps_first) { STEPS(100); }

long size;
#define UP_TO(bound) long i = 0; do a[i] = 1; while ((i += 3) < (bound))
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
CASE(product) { UP_TO(size * m); }
// The limit of a product does not keep this multiple of it within 64 bits.
// CHECK: :[[@LINE+1]]:{{.*}}(unknown-trip-count)
CASE(far_product) { UP_TO(size * m << 20); }

// The pointer steps in the inner loop, so its way to the end is no count of the outer one.
// CHECK: :[[@LINE+1]]:{{.*}}(unknown-trip-count)
CASE(inner_walk) { signed char *p, *end; long s = 0; do { long j = 0; p = a + s, end = p + m, s = 3 * s + 1; do b[j]++, p++; while (++j < 4); } while (p != end); }

// CHECK-COUNT-2: :[[@LINE+1]]:{{.*}}rebuilt
CASE(after_count) { long s = 0; do x[s] = 0; while (++s < m); FOR(i) b[i + s] = 1; }
// The index of a loop that is over has no value that the guard could work out.
// CHECK: :[[@LINE+2]]:{{.*}}(unknown-trip-count)
// CHECK: :[[@LINE+1]]:{{.*}}(subscript-not-affine)
CASE(after_search) { long s = 0; while (k[s]) s++; FOR(i) b[i + s] = 1; }

#define BUT_LAST(i) for (long i = 0; i < n - 1; i++)
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
CASE(next_double) { FOR(i) b[i] = 2 * i; BUT_LAST(i) x[i + b[i + 1] - 2 * i]++; }
// b[i + 1] is (i + 1) / 2, which does not cancel i / 2.
// CHECK: :[[@LINE+1]]:{{.*}}(subscript-not-affine)
CASE(next_half) { FOR(i) b[i] = i / 2UL; BUT_LAST(i) x[i + b[i + 1] - i / 2UL]++; }

#define NARROWED(wrong) long i = 0; do { if (wrong) fail(); b[i + (signed char)(i * m) - i * m]++; } while (++i < 100)
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
CASE(rising_product) { NARROWED(i + m < 0); }
// The guard takes i * m to be least where i is, which is wrong for a negative m.
// CHECK: :[[@LINE+1]]:{{.*}}(subscript-not-affine)
CASE(falling_product) { NARROWED(i + m >= 0); }

#define TEN_BYTES(at) *(long double *)(a + 10 * (at))
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
CASE(whole_rest) { FOR(i) TEN_BYTES(i * (n + 3 * m) + 5 * n) = 1; }
// Taking out the rows wraps around, and leaves no whole number of elements.
// CHECK: :[[@LINE+1]]:{{.*}}(subscript-not-affine)
CASE(broken_rest) { FOR(i) TEN_BYTES(i * (n + 0x1234567891 * m) + 0x1357924683 * n) = 1; }

#define BUFFERS(name) void name(long n, long m, double *u, double *v)
#define START(first) long s = 0; do show(s); while (++s < n); long t = first, c = 0
#define SWEEP FOR(i) u[i] = v[i + 1] + t; SWAP(u, v) t++
// CHECK: :[[@LINE+2]]:{{.*}}(call-has-effects)
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
BUFFERS(plain_start) { START(s + m); do { SWEEP; } while (++c < 10); }
// A loop that swaps is unrolled from its first index, which must be affine for that.
// CHECK: :[[@LINE+2]]:{{.*}}(call-has-effects)
// CHECK: :[[@LINE+1]]:{{.*}}(pointer-varies)
BUFFERS(greater_start) { START(__builtin_elementwise_max(s, m)); do { SWEEP; } while (++c < 10); }
