// What the model must leave to run as the source has it.
// RUN: %as_written --target=x86_64-linux-gnu -w %s \
// RUN:   | %lift -passes='sroa,simplifycfg,print<weft-nest>' -disable-output 2>&1 \
// RUN:   | FileCheck %s
#include "Inputs/kernels.h"
#define SMALL(i) for (long i = 0; i < 100; i++)

// A mask of an index is a remainder, and narrows the domain.
// CHECK-LABEL: nest in masked_index
// CHECK: do a0[i0] = add(a0[i0], $1) where
CASE(masked_index) { SMALL(i) if ((i & 3) - i < -8) b[i]++; }
// That of a product does not, even if the product itself cancels.
// CHECK-LABEL: nest in masked_product
// CHECK: do a0[i1] = {{.*}} if {{.*}} where 0 <= i0 <= 99 and 0 <= i1 <= 99
CASE(masked_product) { SMALL(i) SMALL(j) if ((i * j & 3) - i * j < -8) b[j]++; }
// What is masked here may overflow, so only the result is a parameter.
// CHECK-LABEL: nest in masked_overflow
// CHECK: do a0[p1 + i0] =
CASE(masked_overflow) { FOR(i) b[i + ((n * 1048577 + m) & 7)]++; }

// A test of a product is no constraint, though the guard could bound the product.
// CHECK-LABEL: nest in tested_product
// CHECK: do a0[i0] = {{.*}} if {{.*}} where 0 <= i0 <= 99
void tested_product(int m, long *b) { SMALL(i) if (i * m < 50) b[i]++; }
// Nor is one that could make a loop bound overflow.
// CHECK-LABEL: nest in tested_overflow
// CHECK: do a0[i0] = {{.*}} if {{.*}} where 0 <= i0 < p0
CASE(tested_overflow) { FOR(i) if (i < (n * m << 20)) b[i]++; }

// CHECK-LABEL: nest in positive_divisor
// CHECK: do a0[i0] = add(a0[i0], $1) where 30 <= i0 <= 99
CASE(positive_divisor) { SMALL(i) if ((_BitInt(16))i / (_BitInt(16))3 > 9) b[i]++; }
// A negative quotient is rounded up: this test holds from 30, not from 28.
// CHECK-LABEL: nest in negative_divisor
// CHECK: do a0[i0] = {{.*}} if {{.*}} where 0 <= i0 <= 99
CASE(negative_divisor) { SMALL(i) if ((_BitInt(16))i / (_BitInt(16))-3 < -9) b[i]++; }
// The source may never come to divide by zero, and the compiler must not.
// CHECK-LABEL: nest in zero_divisor
// CHECK: do a1[i0] = {{.*}} if {{.*}} if {{.*}} where 0 <= i0 <= 99
CASE(zero_divisor) { SMALL(i) if (k[i] && (i - m) / 0 < 9) b[i]++; }
// In a constraint this divisor would be a factor of j, and the product may overflow.
// CHECK-LABEL: nest in huge_divisor
// CHECK: do a0[i1] = {{.*}} if {{.*}} where 0 <= i0 < p0 and 0 <= i1 < p0
CASE(huge_divisor) { FOR(i) FOR(j) if (j < (i + m) / (1L << 40) + 5) b[j]++; }

// An index runs from zero if the source's first value is a product, or may overflow.
// CHECK-LABEL: nest in product_start
// CHECK: do a0[i0] = index(p0*p1 + i0) where 0 <= i0 <= 99
void product_start(short s, short t, long *b) { long j = (long)s * t, c = 0; do b[j] = j; while (j++, ++c < 100); }
// CHECK-LABEL: nest in far_start
// CHECK: do a0[i0] = {{.*}} where 0 <= i0 <= 99
CASE(far_start) { long j = m << 20, c = 0; do b[c] = j * j; while (j++, ++c < 100); }

// A sum whose step changes is not its step times the index.
// CHECK-LABEL: nest in growing_step
// CHECK: do a0[i0] = s1 where
CASE(growing_step) { long s = 0; for (long i = 0; i < h->n; i++) b[i] = s, s += h->n + i; }

#define IF_ZERO(first) long s = first; FOR(i) { if (s == 0) b[i] = 1; else x[i] = 2; s = n; }
// A size is assumed not to be zero.
// CHECK-LABEL: nest in size_first
// CHECK-NOT: unless
CASE(size_first) { IF_ZERO(2 * n); }
// This value is zero at first, so both sides run.
// CHECK-LABEL: nest in zero_first
// CHECK: do {{.*}} unless
// CHECK-NEXT: do {{.*}} if
CASE(zero_first) { IF_ZERO(0); }
// One that is no size may well be zero, and should still get the fast version.
// CHECK-LABEL: nest in flag_first
// CHECK: do {{.*}} unless
// CHECK-NEXT: do {{.*}} if
CASE(flag_first) { IF_ZERO(m); }

// The read is no access after all, so m is no longer assumed to be a multiple of 4.
// CHECK-LABEL: nest in assumption_dropped
// CHECK: array a0 8 strides 8*p1, 8
CASE(assumption_dropped) { FOR(i) b[i * m] = k[(i * m + i) / 4]; }

// What two loops have filled is not known, which does not keep the reader out of the nest.
// CHECK-LABEL: nest in filled_by_two
// CHECK-NOT: nest in
// CHECK: do a1[i2] = op(a0[i2])
CASE(filled_by_two) { FOR(t) FOR(i) b[t] = i; FOR(i) x[i] = b[i]; }

// The second loop is no neighbour if usual sizes skip it: the nest would end in front of the call.
// CHECK-LABEL: nest in skipped_neighbour
// CHECK: do a0[i0] = $0 where
// CHECK: nest in skipped_neighbour
// CHECK: do a0[i0] = add(
CASE(skipped_neighbour) { FOR(i) b[i] = 1; if (n < 3) { FOR(i) b[i] += 1; show(n); } }

// Behind a loop that swaps, which buffer is meant depends on the count.
// CHECK-LABEL: nest in after_swaps
// CHECK-NOT: fadd
// CHECK: nest in after_swaps
// CHECK: do a0[i0] = fadd(a0[i0], $1) where 0 <= i0 < p0
void after_swaps(long n, double *u, double *v) { FOR(t) { FOR(i) u[i] = v[i + 1]; SWAP(u, v) } FOR(i) u[i] += 1; }
