// What has effects must be off the hot path.
// RUN: %fuse_calls %s -o %t.ll 2>&1 | FileCheck %s --implicit-check-not=remark:
#include "Inputs/sweeps.h"
#include <stdarg.h>

int tracing;
volatile int beat;
long calls;
void print(const char *, va_list);

#define CHAIN(name, before)                                                    \
  void name(PARAMETERS) { before; SCALE }                                      \
  void twice_##name(PARAMETERS) { name(n, a, by); name(n, a, -by); }

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: fused 2 loops of 'flagged'
CHAIN(flagged, if (tracing) note())
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}} 'note' may have effects{{.*}} (effect-in-chain)
CHAIN(always, note())
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: fused 2 loops of 'counted'
CHAIN(counted, calls++)
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}} (volatile-or-atomic)
CHAIN(watched, beat++)

void say(const char *format, ...) {
  if (!tracing)
    return;
  va_list values;
  va_start(values, format);
  print(format, values);
  va_end(values);
}
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: fused 2 loops of 'variadic'{{.*}} 'tracing' is 0
CHAIN(variadic, say("%f", by))

void first_of(int count, ...) {
  va_list values;
  va_start(values, count);
  calls = va_arg(values, long);
  va_end(values);
}
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}} 'first_of' {{.*}} (effect-in-chain)
CHAIN(reads_varargs, first_of(1, n))

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: fused 2 loops of 'rarely_again'
CHAIN(rarely_again, if (tracing) rarely_again(n / 2, a, by))

void spin(long n) {
  calls++;
  spin(n);
  calls--;
}
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}} 'spin' {{.*}} (effect-in-chain)
CHAIN(recursive, spin(n))

void inside(PARAMETERS) {
  for (long i = 0; i < n; i++) {
    if (tracing)
      note();
    a[i] *= by;
  }
}
// CHECK: :[[@LINE+1]]:{{.*}} fused 2 loops of 'inside'{{.*}} 'tracing' is 0
void twice_inside(PARAMETERS) { inside(n, a, by); inside(n, a, -by); }

// CHECK: :[[@LINE+3]]:3: remark: fused 2 loops of 'flagged'
// CHECK: :[[@LINE+3]]:3: remark: {{.*}} 'note' may have effects{{.*}}, at line [[@LINE+4]];
void between(PARAMETERS) {
  flagged(n, a, by);
  flagged(n, a, by);
  note();
  flagged(n, a, by);
}
