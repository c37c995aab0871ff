// Exit tests on a reloaded bound that give no count, each after one that does.
// RUN: %as_written --target=x86_64-linux-gnu %s \
// RUN:   | %lift -passes=sroa,simplifycfg,weft-nest -disable-output 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='left as'
#include "Inputs/kernels.h"

// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
CASE(by_three) { for (long i = 0; i != h->n; i += 3) a[i] = 1; }
// The index steps over the bound, or starts behind it.
// CHECK: :[[@LINE+1]]:{{.*}}(unknown-trip-count)
CASE(odd) { for (long i = 0; i != 2 * h->n + 1; i += 2) a[i] = 1; }
// CHECK: :[[@LINE+1]]:{{.*}}(unknown-trip-count)
CASE(behind) { for (long i = h->n + 1; i != h->n; i++) a[i] = 1; }
// CHECK: :[[@LINE+1]]:{{.*}}(unknown-trip-count)
CASE(while_equal) { for (long i = 0; i == h->n; i++) a[i] = 1; }

// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
CASE(below) { for (unsigned i = 0; i < h->u; i++) a[i] = 1; }
// The distance to the bound does not fall by a small constant.
// CHECK: :[[@LINE+1]]:{{.*}}(unknown-trip-count)
CASE(away) { for (long i = 0; i > h->n; i++) a[i] = 1; }
// CHECK: :[[@LINE+1]]:{{.*}}(unknown-trip-count)
CASE(scaled) { for (long i = 0; i * m + i < h->n; i++) a[i] = 1; }
// CHECK: :[[@LINE+1]]:{{.*}}(unknown-trip-count)
CASE(halved) { for (unsigned long i = 0; i + i / 2 < h->n; i++) a[i] = 1; }
// CHECK: :[[@LINE+1]]:{{.*}}(unknown-trip-count)
CASE(leaps) { for (long i = 0; i << 33 < h->n; i++) a[i] = 1; }
// CHECK: :[[@LINE+1]]:{{.*}}(unknown-trip-count)
CASE(past_the_sign) { for (unsigned i = -5; i > h->u; i--) a[-5u - i] = 1; }
// CHECK: :[[@LINE+1]]:{{.*}}(unknown-trip-count)
CASE(far_bound) { long i = 0; do a[i] = 1; while (++i < (h->n << 13)); }

// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
CASE(walk) { for (char *p = h->begin; p != h->end; p += 3) *p = 1; }
// CHECK: :[[@LINE+1]]:{{.*}}(unknown-trip-count)
CASE(ordered) { for (char *p = h->begin; p < h->end; p++) *p = 1; }
// CHECK: :[[@LINE+1]]:{{.*}}(unknown-trip-count)
CASE(speeding) { long s = 0; for (char *p = h->begin; p != h->end; p += ++s) a[s] = 1; }
// CHECK: :[[@LINE+1]]:{{.*}}(unknown-trip-count)
CASE(far_step) { for (char *p = h->begin; p != h->end; p += 1L << 33) *p = 1; }
// CHECK: :[[@LINE+1]]:{{.*}}(unknown-trip-count)
CASE(moving_end) { long i = 0; for (char *p = h->begin; p != rows[i].end; p++, i++) b[i] = 1; }

// Bounds that isl could not hold, or whose arithmetic might overflow.
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
CASE(divided) { FOR(i) for (long j = 0; j < i / 4; j++) b[j]++; }
// CHECK: :[[@LINE+1]]:{{.*}}(bound-not-affine)
CASE(large_divisor) { FOR(i) for (long j = 0; j < i / (1L << 62); j++) b[j]++; }
// CHECK: :[[@LINE+1]]:{{.*}}(unknown-trip-count)
CASE(large_shift) { FOR(i) for (long j = 0; j < i >> 33; j++) b[j]++; }
// CHECK: :[[@LINE+1]]:{{.*}}(bound-not-affine)
CASE(wide) { for (__int128 i = 0; i < n + ((__int128)1 << 64); i++) b[(long)i]++; }
