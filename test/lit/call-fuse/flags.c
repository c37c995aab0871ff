// A test must be decided before the first loop starts.
// RUN: %fuse_calls %s -o %t.ll 2>&1 | FileCheck %s --implicit-check-not=remark:
#include "Inputs/sweeps.h"

typedef struct {
  int mode;
  _Bool enabled;
  float limit;
} Settings;

static int quiet;
void set_quiet(int to) { quiet = to; }
int is_quiet(void) { return quiet; }
void get_quiet(int *to) { *to = quiet; }
__attribute__((noinline)) int is_quiet_apart(void) { return quiet; }
int stale;

#define CHAIN(name, before, after)                                             \
  void name(Settings *s, PARAMETERS) { before; SCALE; after; }                 \
  void twice_##name(Settings *s, PARAMETERS) { name(s, n, a, by); name(s, n, a, -by); }

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: fused 2 loops of 'field'{{.*}} the flag at line [[@LINE+1]] is not 0
CHAIN(field, if (!s->enabled) return, )
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: fused 2 loops of 'getter'{{.*}} 'quiet' is 0
CHAIN(getter, , if (is_quiet()) note())
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: fused 2 loops of 'by_address'{{.*}} 'quiet' is 0
CHAIN(by_address, int q; get_quiet(&q); if (q) note(), )
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}} 'is_quiet_apart' is marked noinline
CHAIN(getter_apart, if (is_quiet_apart()) note(), )
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: fused 2 loops of 'cases'
CHAIN(cases, switch (s->mode) { case 0: case 4: break; case 1: note(); default: note(); return; }, )

// By its type, this flag may be an element of the array.
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: fused 2 loops of 'same_type'{{.*}} no store changes
CHAIN(same_type, , if (s->limit > 2) note())
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}} (flag-may-change)
CHAIN(element, , if (a[0] > 2) note())
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}} (flag-may-change)
CHAIN(sets, if (stale) note(), stale = 1)
