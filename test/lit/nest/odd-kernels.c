// Loops that Lift must take with care, run on sizes that break each of its assumptions.
// DEFINE: %{run} = clang -O2 -w %t.bc -lm -o %t && %t
// RUN: %as_written %s | opt -passes=sroa,simplifycfg -o %t.plain.bc
// RUN: clang -w %t.plain.bc -lm -o %t && %t > %t.expected
// RUN: %lift -passes=weft-nest %t.plain.bc -o %t.bc 2>&1 | FileCheck %s
// RUN: %{run} | diff %t.expected -
// RUN: opt -passes='loop(loop-rotate),instcombine<no-verify-fixpoint>' %t.plain.bc \
// RUN:   | %weft_opt -weft-round-trip -passes=weft-nest -o %t.bc
// RUN: %{run} | diff %t.expected -
#include "Inputs/kernels.h"
#include "Inputs/run-kernels.h"

// The index may miss its bound, and the check then ends the loop.
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
KERNEL(uneven) { for (long i = 0; i != h->m; i += 3) { if (i > 40) fail(); a[i]++; } }
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
KERNEL(only_once) { FOR(i) { if (i != m) fail(); b[i]++; } }
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
KERNEL(at_least_once) { if (h->n) FOR(j) { long i = j; do b[i] += h->m; while (++i < h->m); } }

// Each of these products may wrap, unless the guard sees to it.
#define S8(e) a[(signed char)(e)]
#define U8(e) a[(unsigned char)(e)]
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
KERNEL(falling) { FOR(i) b[i] += S8(i * n - i * m); }
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
KERNEL(two_products) { FOR(i) b[i] += S8(i * n) * 3 + S8(i * m); }
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
KERNEL(lower_top) { FOR(i) b[i] += U8(i * m) * 3 + S8(i * m); }
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
KERNEL(higher_bottom) { FOR(i) b[i] += S8(i * m - 5) * 3 + U8(i * m - 5); }
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
KERNEL(larger_domain) { FOR(i) { if (i < 2) x[i] = S8(i * m); b[i] += S8(i * m); } }
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
KERNEL(product_count) { for (long i = 0; i != n * m; i++) { if (i > 300) fail(); b[i]++; } }

// Values that outlive their loop.
#define LAST(value) FOR(t) { long i = 0, v; do v = value, b[i]++; while (++i < n); x[t] = v; }
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
KERNEL(last_with_parameter) { LAST(i + (m ^ n)) }
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
KERNEL(last_product) { LAST((signed char)(i * m)) }
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
KERNEL(last_narrow) { LAST((signed char)(i + m)) }
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
KERNEL(last_quotient) { LAST((unsigned long)t / 3 + i) }
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
KERNEL(last_of_triangle) { long j, i = 0; do { j = 0; do b[j]++; while (++j <= i); } while (++i < n); FOR(t) b[j + t] += 2; }
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
KERNEL(last_merged) { long p, i = 0; do if (i > m) p = i + 1, b[i] = 0; else p = 1 + i, b[i] = 1; while (++i < n); FOR(t) x[p + t] += 2; }
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
KERNEL(last_content) { FOR(i) b[i] = i; long p, i = 0; do p = b[i], x[i]++; while (++i < n); FOR(j) x[p + j] *= 2; }

// The element that held the value has been overwritten.
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
KERNEL(home_overwritten) { FOR(t) { long p = b[t]; FOR(i) { FOR(j) p += k[j], b[t] = p; b[t] = 7; x[i] += p; } } }
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
KERNEL(read_then_stored) { FOR(i) { long e = 0; if (k[i] > 0) e = b[i], b[i] = 3; x[i] = e; } }
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
KERNEL(tested_then_stored) { FOR(i) { long v = k[i] * 3, e; if (v > 0) e = 80 / v; else e = 90 / (v - 1); if (e) b[i] = v, x[i] = e; } }

// Choices within choices.
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
KERNEL(inner_join) { FOR(i) { long e, v = k[i]; if (v > 0) { if (v > 5) e = 800 / v; else e = 700 / v; e = 9000 / e; } else e = 90 / (v - 1); b[i] = e; } }
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
KERNEL(side_leaves) { FOR(i) { long e, v = k[i]; if (v > 0) { if (v > 5) { b[i] = 2; continue; } e = 80 / v; } else e = 90 / (v - 1); x[i] = e; } }

// The lanes of these vectors are not elements of the array.
typedef float pair __attribute__((vector_size(8), aligned(1)));
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
KERNEL(packed_lanes) { FOR(i) b[i] = __builtin_bit_cast(int, (*(pair *)(a + 6 * i))[1]); }

// Buffers that change places.
#define STEPS(body) long *u = b, *v = (long *)x, s = 0, t = 0; do { body; SWAP(u, v) } while (++t < n); a[0] = s
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
KERNEL(read_before_swap) { STEPS(s = u[0]; FOR(i) v[i] = u[i + 1] + 1); }
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
KERNEL(sum_in_step) { STEPS(long sum = 0; FOR(i) sum += u[i] & 7; FOR(i) v[i] = sum + i); }
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
KERNEL(bound_in_buffer) { long *bound = (long *)x + 1; *bound = m & 7; STEPS(FOR(i) v[i] = u[i + 1] & 7; for (long i = 0; i < *bound; i++) a[i]++); }
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
KERNEL(clamped_in_step) { STEPS(FOR(i) v[i] = u[i] + k[i > 0 ? i - 1 : 0]); }

// Some rows are shorter than the others; the second table has shorter ones throughout.
#define ALONG(row, from) for (long j = 0; j < LENGTH(row); j++) b[j] += (from).begin[j]
KERNEL(two_tables) { struct row *other = rows + Rows; FOR(i) { ALONG(rows[i], rows[i]); ALONG(other[i], other[i]); } }
KERNEL(next_length) { FOR(i) ALONG(rows[i + 1], rows[i]); }
