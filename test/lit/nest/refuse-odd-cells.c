// A bound that is first read behind a store is known only if the source has read it before the loop.
// RUN: %as_written --target=x86_64-linux-gnu %s \
// RUN:   | %lift -passes=sroa,simplifycfg,weft-nest -disable-output 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='left as'
#include "Inputs/kernels.h"

#define LOOP(value) long i = 0; do a[i] = value; while (++i < h->n)
#define EITHER(other) long s; if (m) s = h->n, x[0] = 1; else s = other
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
CASE(read_before) { EITHER(h->n); LOOP(s); }
// CHECK: :[[@LINE+1]]:{{.*}}(reloaded-under-condition)
CASE(other_field) { EITHER(h->m); LOOP(s); }
// CHECK: :[[@LINE+1]]:{{.*}}(reloaded-under-condition)
CASE(other_object) { EITHER(*k); LOOP(s); }
// CHECK: :[[@LINE+1]]:{{.*}}(reloaded-under-condition)
CASE(no_read) { EITHER(n); LOOP(s); }
// CHECK: :[[@LINE+1]]:{{.*}}(reloaded-under-condition)
CASE(volatile_read) { long s = *(volatile long *)&h->n; LOOP(s); }
// CHECK: :[[@LINE+1]]:{{.*}}(reloaded-under-condition)
CASE(other_type) { int s = *(int *)&h->n; LOOP(s); }

// A variable in memory would be shared by the iterations.
// CHECK: :[[@LINE+1]]:{{.*}}(unsupported-instruction)
CASE(scoped) { FOR(i) { long v[2]; b[i] = 1; show((long)v); } }

// The guard reads the length of the first row only if the first iteration does.
#define ALONG(row) for (long j = 0; j < LENGTH(row); j++) b[j] += (row).begin[j]
// CHECK: :[[@LINE+1]]:{{.*}}(reloaded-under-condition)
CASE(later_row) { FOR(i) if (i > 2) ALONG(rows[i]); }

// A neighbour with a pragma is no part of the nest.
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
CASE(before_pragma) { FOR(i) b[i] = 1;
#pragma clang loop vectorize(disable)
// CHECK: :[[@LINE+1]]:{{.*}}(user-pragma)
  FOR(i) b[i]++; }
