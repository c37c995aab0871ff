// In the pipeline the pass unrolls only where a table folds, and speaks only of
// loops that gain or would have.
// RUN: %weft_clang -O2 -gline-tables-only -fno-caret-diagnostics -Rpass='weft-unroll|loop-vectorize' -Rpass-missed=weft-unroll --target=x86_64-linux-gnu -mavx2 -S -o /dev/null %s 2>&1 | FileCheck %s --implicit-check-not=weft-unroll]
// RUN: %weft_clang -Os -Rpass=weft-unroll -S -o /dev/null %s 2>&1 | count 0

// Debug information and remarks change nothing.
// RUN: %weft_clang -O2 -c -o %t.plain.o %s
// RUN: %weft_clang -O2 -g -Rpass=weft -Rpass-missed=weft -c -o %t.debug.o %s 2>/dev/null
// RUN: llvm-objdump -d - <%t.plain.o >%t.plain
// RUN: llvm-objdump -d - <%t.debug.o | diff - %t.plain

#define TEN(x) x, x, x, x, x, x, x, x, x, x
enum { TAPS = 200 };
static const int sparse[TAPS] = {[0] = 1, [70] = 2, [199] = -1};
static const int half[TAPS] = {TEN(TEN(1))};
static const int dense[TAPS] = {TEN(TEN(3)), TEN(TEN(5))};

#define FILTER(table, pragma)                                                  \
  for (long i = 0; i < n; i++) {                                               \
    int sum = 0;                                                               \
    pragma for (int k = 0; k < TAPS; k++) sum += table[k] * in[i + k];         \
    out[i] = sum;                                                              \
  }

void folds(int *restrict out, const int *in, long n) {
  // CHECK: :[[@LINE+2]]:3: remark: unrolled the loop fully (200 iterations){{.*}}weft-unroll]
  // CHECK: :[[@LINE+1]]:3: remark: vectorized loop
  FILTER(sparse, )
}

void half_folds(int *restrict out, const int *in, long n) {
  // CHECK: :[[@LINE+1]]:3: remark: unrolled the loop fully (200 iterations){{.*}}weft-unroll]
  FILTER(half, )
}

// With no loop around it to vectorize, the scalar copies would lose.
int half_folds_alone(const int *in) {
  int sum = 0;
  for (int k = 0; k < TAPS; k++)
    sum += half[k] * in[k];
  return sum;
}

void nothing_folds(int *restrict out, const int *in, long n) { FILTER(dense, ) }

void forbidden(int *restrict out, const int *in, long n) {
  // CHECK: :[[@LINE+1]]:{{.*}} loop not unrolled: {{.*}} (unrolling-disabled) {{.*}}weft-unroll]
  FILTER(sparse, _Pragma("nounroll"))
}

__attribute__((cold)) void cold(int *restrict out, const int *in, long n) {
  // CHECK: :[[@LINE+1]]:3: remark: loop not unrolled: {{.*}} (optimizing-for-size) {{.*}}weft-unroll]
  FILTER(sparse, )
}

// Assembly may define a label, which must not appear twice.
void assembly(int *restrict out, const int *in) {
  for (int k = 0; k < TAPS; k++)
    if (sparse[k]) {
      out[k] = in[k];
      __asm__ volatile("once:");
    }
}
