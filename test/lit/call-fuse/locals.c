// A variable of a callee must end up in registers, or be off the hot path.
// RUN: %fuse_calls -mllvm -weft-force %s -o %t.ll 2>&1 | FileCheck %s --implicit-check-not=remark:
#include "Inputs/sweeps.h"

int tracing;
char from[64], to[64];
long length;

#define CHAIN(name, ...)                                                       \
  void name(PARAMETERS) { __VA_ARGS__; SCALE }                                 \
  void twice_##name(PARAMETERS) { name(n, a, by); name(n, a, -by); }

// CHECK: :[[@LINE+1]]:{{.*}} not fused through calls: {{.*}}a local variable in memory
CHAIN(indexed, float table[4] = {by, 1, 2, 3}; by = table[n & 3])

// Only copies use this one, but one of them reads it.
// CHECK: :[[@LINE+1]]:{{.*}} not fused through calls: {{.*}}a local variable in memory
CHAIN(copied, char held[64]; __builtin_memcpy(held, from, length); __builtin_memcpy(from, to, 64); __builtin_memcpy(to, held, n & 63))

// The side that grows the stack is not kept, short as it is.
// CHECK: :[[@LINE+1]]:{{.*}} fused 2 loops of 'grows'
CHAIN(grows, if (by > 9) by = (long)__builtin_alloca(n) % 4096)
