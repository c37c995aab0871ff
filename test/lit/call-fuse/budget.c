// A module may grow only so much.
// RUN: %fuse_calls %s -o %t.ll 2>&1 | FileCheck %s
// RUN: %fuse_calls -mllvm -weft-force %s -o %t.ll 2>&1 | FileCheck %s --check-prefix=FORCED
#define STEP(k) x = x * x + (x >> k);
#define FOUR STEP(1) STEP(2) STEP(3) STEP(4)

void mix(long n, unsigned *a, unsigned x) {
  FOUR FOUR FOUR FOUR FOUR FOUR FOUR FOUR FOUR FOUR
  for (long i = 0; i < n; i++)
    a[i] ^= x;
}

#define CHAIN(name) void name(long n, unsigned *a) { mix(n, a, n); mix(n, a, ~n); }
#define CHAINS(name) CHAIN(name##1) CHAIN(name##2) CHAIN(name##3) CHAIN(name##4)
CHAINS(a) CHAINS(b) CHAINS(c) CHAINS(d) CHAINS(e)

// CHECK: fused 2 loops
// CHECK: (chain-too-large)
// CHECK-NOT: fused 2 loops
// FORCED-COUNT-20: fused 2 loops
