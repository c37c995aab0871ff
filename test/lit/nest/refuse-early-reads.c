// The guard follows a pointer only if the source is sure to follow that same pointer.
// RUN: %as_written --target=x86_64-linux-gnu %s \
// RUN:   | %lift -passes=sroa,simplifycfg,weft-nest -disable-output 2>&1 \
// RUN:   | FileCheck %s
#include "Inputs/kernels.h"

// A store further down runs before the first read, and may replace h->next.
#define LATE(read, store) FOR(i) { if (i > 2) read; store; }
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
CASE(store_known) { LATE(b[i + h->next->m] = 1, a[i] = 0) }
// Where it goes can be tested only with the value behind that pointer.
// CHECK: :[[@LINE+1]]:{{.*}}(reloaded-under-condition)
CASE(store_unknown) { LATE(a[i + h->next->m] = 1, a[i] = 0) }
// It goes to a[i] unless a product wraps, whose factor the guard reads last.
// CHECK: :[[@LINE+1]]:{{.*}}(reloaded-under-condition)
CASE(store_may_wrap) { LATE(b[i + h->next->m] = 1, long s = i * h->n; a[(int)(s + i) - s] = 0) }

// By the time of the read, the guard has seen the length of the first row only.
#define ALONG(row) for (long j = 0, length = LENGTH(row); j < length; j++) b[j] += (row).begin[j]
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt {{.*}}equally long
CASE(after_first_row) { FOR(i) { ALONG(rows[i]); x[i + h->m] = 1; } }
// A later row may be too short for the read to be reached.
// CHECK: :[[@LINE+1]]:{{.*}}(reloaded-under-condition)
CASE(after_later_row) { FOR(i) { ALONG(rows[i]); if (i > 2 && LENGTH(rows[i]) > i) x[i + h->m] = 1; } }
// The other row is first measured in a later iteration.
// CHECK: :[[@LINE+1]]:{{.*}}(reloaded-under-condition)
CASE(after_other_row) { FOR(i) { ALONG(rows[i]); if (i > 2) ALONG(rows[i + 1]); x[i + h->m] = 1; } }
// Any of the rows may fail its check first.
#define CHECKED FOR(i) { if (t >= LENGTH(rows[i])) fail(); b[i] += rows[i].begin[t]; }
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt {{.*}}equally long
CASE(before_checks) { FOR(t) { x[t + h->m] = 1; CHECKED } }
// CHECK: :[[@LINE+1]]:{{.*}}(reloaded-under-condition)
CASE(after_checks) { FOR(t) { CHECKED x[t + h->m] = 1; } }

// The first row is rows[max(0, m)], which is no affine place in the table.
// CHECK: :[[@LINE+1]]:{{.*}}(reloaded-under-condition)
CASE(first_at_maximum) { FOR(t) { long i = __builtin_elementwise_max(t, m); do ALONG(rows[i]); while (++i < n); } }

// The test would be settled by h->m too, which only code that never runs reads.
// CHECK: :[[@LINE+2]]:{{.*}}(reloaded-under-condition)
CASE(size_never_read) {
  FOR(i) {
    long s = n;
    if (i < 0) { s = h->m; for (long j = 0; j < s; j++) b[j]++; }
    else if (k[i]) s = m, x[i] = 1;
    if (s != 0) a[i] = 1;
    for (long j = 0; j < m; j++) b[j]++;
  }
}
