// A statement takes a value from an element or an index only where that is sure to give it.
// RUN: %as_written %s | opt -passes=sroa,simplifycfg -o %t.plain.bc
// RUN: clang -w %t.plain.bc -o %t && %t > %t.expected
// RUN: %lift -passes=weft-nest %t.plain.bc -o %t.bc 2>&1 | FileCheck %s --implicit-check-not='left as'
// RUN: clang -w %t.bc -o %t && %t | diff %t.expected -
#include "Inputs/kernels.h"
#include "Inputs/run-kernels.h"

// An element that an inner loop picks means nothing outside that loop.
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
KERNEL(stored_in_inner_loop) { FOR(t) { long v = k[t] * 3, e = v; FOR(j) b[j] = v; b[t] = v; if (v > 0) e = b[t + 1], a[t] = 1; x[t] = e; } }
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
KERNEL(chosen_outside) { FOR(t) { long q = k[t] > 0 ? b[t] : b[t + 2]; FOR(j) x[j] += k[j] > 0 ? b[j] : q; } }

// The first value is in b[max(t, m) - 1], which is no affine subscript.
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
KERNEL(first_at_maximum) { FOR(t) { long i = __builtin_elementwise_max(t, m), p; if (t > m) p = b[t - 1], a[t] = 1; else p = b[m - 1]; x[t] = p; do b[i] = p += k[t]; while (++i < 130); } }

// The stores reach the bound's buffer only in every other step.
// CHECK: :[[@LINE+2]]:{{.*}}rebuilt
KERNEL(bound_in_first_buffer) { long *u = b, *v = (long *)x, t = 0; b[1] = m & 7;
  do { FOR(i) v[i] = (u[i + 1] + 3) & 7; for (long i = 0; i < b[1]; i++) a[i]++; SWAP(u, v) } while (++t < n); }

// Values that outlive their loop, and are affine only if something is assumed of known sizes.
#define LAST(value) FOR(t) { for (long j = 0; j < m; j++) b[j]++; long i = 0, v; do v = value, b[i]++; while (++i < n); x[t] = v; }
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
KERNEL(last_product_wraps) { LAST((signed char)(t * m + i)) }
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
KERNEL(last_sum_wraps) { LAST((signed char)(i + m)) }
// The next row may be shorter.
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
KERNEL(last_from_length) { FOR(t) { for (long j = 0, own = LENGTH(rows[t]); j < own; j++) b[j] += rows[t].begin[j]; long next = LENGTH(rows[t + 1]), i = 0, v; do v = next + i, b[i]++; while (++i < n); x[t] = v; } }

// Elements of this array are two bytes apart, and lanes four.
typedef float pair __attribute__((vector_size(8), aligned(1)));
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
KERNEL(lane_between_elements) { FOR(i) { pair both = *(pair *)(a + 6 * i); ((float *)x)[i] = both[1]; } }

// No single test leads to the first side.
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
KERNEL(either_test) { FOR(i) { long v = k[i], e; if (v > 5 || 80 / (v + 4) > 30) e = 800 / (v + 9); else e = 90 / (v + 7); b[i] = e; } }
// Where the test fails, b[i] has not been given the value that the test needs.
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
KERNEL(choice_in_test) { FOR(i) { long v = k[i] * 3, e; if (v > 0) e = 80 / v; else e = 90 / (v - 1); if (e > 10) b[i] = v, x[i] = e; } }
