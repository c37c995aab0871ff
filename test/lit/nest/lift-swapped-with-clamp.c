// A loop that swaps buffers is unrolled, which doubles its index. Where the clamp
// does not bind, a read must still go by the source's step and not by the new index.

// RUN: %weft_clang -O2 -S -emit-llvm -o %t.ll %s -mllvm -weft-force -Rpass=weft 2>&1 \
// RUN:   | FileCheck %s --check-prefix=CHANGED
// RUN: lli %t.ll | FileCheck %s

int printf(const char *, ...);

__attribute__((noinline)) void sweep(long n, long steps, float *u, float *v, const float *restrict k) {
  // CHANGED: :[[@LINE+1]]:{{[0-9]+}}: remark:
  for (long t = 0; t < steps; t++) {
    for (long i = 0; i < n; i++)
      v[i] = u[i] + k[i + t < n - 1 ? i + t : n - 1];
    float *next = u;
    u = v;
    v = next;
  }
}

float u[40], v[40], k[40];
volatile long size = 40;

int main(void) {
  for (long i = 0; i < size; i++)
    k[i] = i;
  sweep(size, size / 4, u, v, k);
  // 0 + ... + 9, and 35 + ... + 38 + 6 * 39.
  // CHECK: 45 380
  printf("%g %g\n", u[0], u[35]);
}
