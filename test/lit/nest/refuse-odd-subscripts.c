// Subscripts that look known and are not, each after one that is.
// RUN: %as_written --target=x86_64-linux-gnu %s \
// RUN:   | %lift -passes=sroa,simplifycfg,weft-nest -disable-output 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='left as'
#include "Inputs/kernels.h"

// What a loop has filled is known only if the same bytes are read, and no later store is.
#define USE(at) FOR(i) x[at] += 1
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
CASE(filled) { FOR(i) b[i] = 2 * i; USE(b[i]); }
// CHECK: :[[@LINE+1]]:{{.*}}(subscript-not-affine)
CASE(narrower) { FOR(i) b[i] = i + 300; USE(*(signed char *)&b[i]); }
// CHECK: :[[@LINE+1]]:{{.*}}(subscript-not-affine)
CASE(other_row) { long **r = (long **)k; FOR(i) r[i][i] = i; USE(r[i + 1][i]); }
// CHECK: :[[@LINE+1]]:{{.*}}(subscript-not-affine)
CASE(any_step) { FOR(i) b[i * m + i] = i; USE(b[i]); }
// CHECK: :[[@LINE+1]]:{{.*}}(subscript-not-affine)
CASE(any_gap) { FOR(i) b[i] = i; USE(b[i * m]); }
#define AT_HALF(i) *(long *)((int *)b + i)
// CHECK: :[[@LINE+1]]:{{.*}}(subscript-not-affine)
CASE(overlapping) { FOR(i) AT_HALF(i) = i; USE(AT_HALF(i)); }
// CHECK: :[[@LINE+1]]:{{.*}}(subscript-not-affine)
CASE(filled_often) { FOR(t) FOR(i) b[t] = i, x[i] = 0; USE(b[i]); }
// CHECK: :[[@LINE+1]]:{{.*}}(subscript-not-affine)
CASE(not_yet_filled) { FOR(i) b[i] = i, x[b[n - 1 - i]]++; }
// CHECK: :[[@LINE+1]]:{{.*}}(subscript-not-affine)
CASE(refilled) { long **r = (long **)h; FOR(i) (*r)[i] = i; FOR(i) (*r)[i] = 0; USE((*r)[i]); }

// Any subscript stays within a table, if its size is known and the guard can compare its address.
long table[64];
extern long unsized[];
__seg_gs long far[64] = {1};
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
CASE(in_table) { FOR(i) FOR(j) a[j] = table[k[i]]; }
// CHECK: :[[@LINE+1]]:{{.*}}(subscript-not-affine)
CASE(in_unsized) { FOR(i) FOR(j) a[j] = unsized[k[i]]; }
// CHECK: :[[@LINE+1]]:{{.*}}(unsupported-instruction)
CASE(in_far) { FOR(i) FOR(j) a[j] = far[k[i]]; }

// These may be read, but not written.
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
CASE(read_product) { FOR(i) FOR(j) b[j] += k[i * j]; }
// CHECK: :[[@LINE+1]]:{{.*}}(subscript-not-affine)
CASE(product) { FOR(i) FOR(j) b[i * j]++; }
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
CASE(read_half) { FOR(i) FOR(j) b[j] += k[(unsigned long)i / 2]; }
// CHECK: :[[@LINE+1]]:{{.*}}(subscript-not-affine)
CASE(half) { FOR(i) FOR(j) b[(unsigned long)i / 2] += j; }

// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
CASE(whole_quotient) { FOR(i) b[i * m / 4]++; }
// CHECK: :[[@LINE+1]]:{{.*}}(subscript-not-affine)
CASE(rounded_quotient) { FOR(i) b[(i * m + i) / 4]++; }
// CHECK: :[[@LINE+1]]:{{.*}}(subscript-not-affine)
CASE(wrapping_factor) { FOR(i) a[i * 0x1234567890123]++; }
// CHECK: :[[@LINE+1]]:{{.*}}(subscript-not-affine)
CASE(no_common_shape) { FOR(i) FOR(j) b[i * m + j] += b[i * (m + n) * 3 + j]; }

// The guard cannot tell whether these wrap.
#define WRAP(type, e) ((type)(e) - (e))
// CHECK: :[[@LINE+1]]:{{.*}}(subscript-not-affine)
CASE(two_indices) { FOR(i) FOR(j) b[j + WRAP(signed char, i * j)]++; }
// CHECK: :[[@LINE+1]]:{{.*}}(subscript-not-affine)
CASE(times_quotient) { FOR(i) b[i + WRAP(signed char, (unsigned long)i / 2 * m)]++; }
// CHECK: :[[@LINE+1]]:{{.*}}(subscript-not-affine)
CASE(too_large) { FOR(i) b[i + WRAP(int, i * 0x10000000)]++; }

#define FIVE(e) ((e) ^ 1) + ((e) ^ 2) + ((e) ^ 3) + ((e) ^ 4) + ((e) ^ 5)
// CHECK: :[[@LINE+1]]:{{.*}}(too-large)
CASE(many_offsets) { FOR(i) b[i + FIVE(n) + FIVE(m) + FIVE(n * m) + FIVE(n + m) + FIVE(n - m)] = 1; }

// The sides of a branch must agree.
#define EITHER(then, otherwise) if (i > m) then, b[i] = 0; else otherwise, b[i] = 1
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
CASE(one_offset) { FOR(i) { long p; EITHER(p = i + 1, p = 1 + i); a[p] = 3; } }
// CHECK: :[[@LINE+1]]:{{.*}}(subscript-not-affine)
CASE(two_offsets) { FOR(i) { long p; EITHER(p = i + 1, p = i); a[p] = 3; } }
// CHECK: :[[@LINE+1]]:{{.*}}(pointer-varies)
CASE(two_bases) { FOR(i) { double *p; EITHER(p = x + i, p = (double *)a + i); *p = 3; } }

// One ring of buffers may be swapped, one way round.
#define BUFFERS(name) void name(long n, double *u, double *v, double *w)
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
BUFFERS(ring) { FOR(t) { FOR(i) u[i] = v[i + 1] + w[i]; SWAP(u, v) SWAP(v, w) } }
// CHECK: :[[@LINE+1]]:{{.*}}(pointer-varies)
BUFFERS(both_ways) { double *p = u, *q = v, *r = w; FOR(t) { FOR(i) u[i] = p[i + 1] + v[i] + w[i]; SWAP(u, v) SWAP(v, w) SWAP(q, r) SWAP(p, q) } }
// CHECK: :[[@LINE+1]]:{{.*}}(pointer-varies)
BUFFERS(twice_in_ring) { w = u; FOR(t) { FOR(i) u[i] = v[i + 1] + w[i]; SWAP(u, v) SWAP(v, w) } }
// CHECK: :[[@LINE+1]]:{{.*}}(pointer-varies)
BUFFERS(one_buffer) { double *p = u, *q = u; FOR(t) { FOR(i) p[i] = q[i + 1]; SWAP(p, q) SWAP(q, v) } }

// Rows whose entries or lengths the guard could not read.
// CHECK: :[[@LINE+1]]:{{.*}}(pointer-varies)
CASE(far_table) { char *__seg_gs *r = (char *__seg_gs *)m; FOR(i) FOR(j) r[i][j] = 1; }
// CHECK-NOT: :[[@LINE-1]]:
// CHECK: :[[@LINE+1]]:{{.*}}(pointer-varies)
CASE(far_entry) { FOR(j) FOR(i) rows[i + (1L << 58)].begin[j]++; }
// CHECK: :[[@LINE+1]]:{{.*}}(pointer-varies)
CASE(far_apart) { FOR(j) for (int i = 0; i < 9; i++) rows[i * 10000].begin[j]++; }
// CHECK: :[[@LINE+1]]:{{.*}}(loop-under-condition)
CASE(backward_row) { FOR(i) if (rows[i].begin > rows[i].end) FOR(j) b[j] = rows[i].begin[j]; }
#define ROW(i) length = LENGTH(rows[i]); for (long j = 0; j < length; j++) b[j] += rows[i].begin[j];
// CHECK: :[[@LINE+1]]:{{.*}}(bound-not-affine)
CASE(last_length) { FOR(t) { long length, i = 0; do { ROW(i) } while (++i < t + 2); for (long j = 0; j < length - m; j++) x[j] = 0; } }
