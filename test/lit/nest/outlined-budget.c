// The loops that go to new functions count against the budget of the one that they come from.

// RUN: %weft_clang --target=x86_64-linux-gnu -O2 -S -emit-llvm -o - %s \
// RUN:   | grep -c '^define.*weft.fast' > %t
// RUN: %python -c "assert 20 <= int(input()) <= 40" < %t

void unknown(void);
#define NEST                                                                   \
  for (long j = 0; j < n; j++)                                                 \
    for (long i = 0; i < n; i++) a[i * n + j] += 1;                            \
  unknown();
#define X4(x) x x x x
void many(long n, long *a) { X4(X4(X4(NEST))) }
