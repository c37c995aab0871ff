// What the vectorizer leaves over of a loop with a constant count becomes straight code. LLVM then
// knows the index, and what those iterations store.

// RUN: %weft_clang --target=x86_64-linux-gnu -march=x86-64-v3 -O2 -S -o /dev/null %s \
// RUN:   -Rpass=weft -Rpass-missed=weft-nest -fno-caret-diagnostics 2>&1 | FileCheck %s

enum { N = 4099 };
double x[N], y[N], z[N], m[2000][N];
unsigned char bytes[N];
#define EACH for (int i = 1; i < N; i++)

void by_index(void) {
  // CHECK: :[[@LINE+1]]:{{.*}} (early-rounding)
  EACH for (int j = 0; j < 2000; j++) m[j][i] += 0.3 * j;
}

double read_after(double c) {
  // CHECK: :[[@LINE+1]]:{{.*}} (early-rounding)
  EACH x[i] = 0.7;
  EACH y[i] += x[i];
  return x[N - 1] * 10 - c;
}

void read_within(double c) {
  // CHECK: :[[@LINE+1]]:{{.*}} (early-rounding)
  for (int i = 2; i < N; i++) x[i] = i, y[i] = x[i - 2] * 0.7 - c;
  EACH z[i] += y[i];
}

double chosen_by_index(double t, double c) {
  // CHECK: :[[@LINE+1]]:{{.*}} (early-rounding)
  EACH if (i > N - 4) y[i] = t, t = 0.7; else y[i] += 1;
  return t * 10 - c;
}

// The index alone may decide, although data is an operand too.
void either_test(void) {
  // CHECK: :[[@LINE+1]]:{{.*}} (early-rounding)
  EACH for (int j = 0; j < 1999; j++) { double v = x[j]; m[j][i] += (j > 1996 || v > 0.25 ? 0.7 : v) * 0.3; }
}

void later_branch(void) {
  // CHECK: :[[@LINE+1]]:{{.*}} (early-rounding)
  EACH for (int j = 0; j < 1999; j++) m[j][i] += (x[j] > 0.25 && j < 1996 ? y[j] : 0.7) * 0.3;
}

void masked(void) {
  // CHECK: :[[@LINE+1]]:{{.*}} (early-rounding)
  EACH for (int j = 0; j < 1999; j++) m[j][i] += (((int)x[j] & j % 2) + 0.7) * 0.3;
}

void flagged(void) {
  // CHECK: :[[@LINE+1]]:{{.*}} (early-rounding)
  EACH for (int j = 0; j < 1999; j++) m[j][i] += ((int)x[j] | -(j % 2)) * 0.3;
}

void clamped(void) {
  // CHECK: :[[@LINE+1]]:{{.*}} (early-rounding)
  EACH for (int j = 0; j < 1999; j++) m[j][i] += (__builtin_elementwise_min((unsigned)x[j], j % 2u) + 0.7) * 0.3;
}

void shifted(int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} (early-rounding)
  EACH for (int j = 0; j < 199; j++) m[j][i] += ((j >> n) + 0.7) * 0.3;
}

void falls_to_zero(int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} (early-rounding)
  EACH for (int j = 1998; j >= 0; j--) m[j][i] += (j * n + 0.7) * 0.3;
}

void rises_to_zero(int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} (early-rounding)
  EACH for (int j = 0; j < 1999; j++) m[j][i] += ((j - 1998) * n + 0.7) * 0.3;
}

void beyond_range(void) {
  // CHECK: :[[@LINE+1]]:{{.*}} (early-rounding)
  EACH for (int j = 0; j < 1999; j++) m[j][i] += (bytes[j] < j ? 0.7 : x[j]) * 0.3;
}

void shifted_out(void) {
  // CHECK: :[[@LINE+1]]:{{.*}} (early-rounding)
  EACH for (int j = 0; j < 1999; j++) m[j][i] += ((bytes[j] >> (j & 15)) + 0.7) * 0.3;
}

void divided_by_one(void) {
  // CHECK: :[[@LINE+1]]:{{.*}} (early-rounding)
  EACH for (int j = 0; j < 1999; j++) m[j][i] += ((int)x[j] % (j % 2 + 1) + 0.7) * 0.3;
}

void times_flag(void) {
  // CHECK: :[[@LINE+1]]:{{.*}} (early-rounding)
  EACH for (int j = 0; j < 1999; j++) m[j][i] += ((double)bytes[j] * (j % 2) + 0.7) * 0.3;
}

void even_product(void) {
  // CHECK: :[[@LINE+1]]:{{.*}} (early-rounding)
  EACH for (int j = 0; j < 1999; j++) m[j][i] += ((bytes[j] * j & 1) + 0.7) * 0.3;
}

void high_bits(void) {
  // CHECK: :[[@LINE+1]]:{{.*}} (early-rounding)
  EACH for (int j = 0; j < 1999; j++) m[j][i] += (((bytes[j] + j) >> 11) + 0.7) * 0.3;
}

double branch_after(int n, double c) {
  // CHECK: :[[@LINE+1]]:{{.*}} (early-rounding)
  EACH x[i] = 0.7;
  EACH y[i] += x[i];
  double t = 0.7;
  if (x[N - 1] < 0.5) t = z[n], z[1] = 1;
  return t * 10 - c;
}

double short_walk(double c) {
  double *p = x;
  // CHECK: :[[@LINE+1]]:{{.*}} (early-rounding)
  for (int i = 0; i < 999; i++) *p++ = 0.7;
  for (int i = 0; i < 999; i++) y[i] += x[i];
  return x[998] * 10 - c;
}

double read_from_row(double c, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} (early-rounding)
  EACH m[n][i] = 0.7;
  EACH y[i] += m[n][i];
  return m[n][N - 1] * 10 - c;
}

double stored_by_pointer(double c) {
  double *p = x + 1;
  // CHECK: :[[@LINE+1]]:{{.*}} (early-rounding)
  EACH *p++ = 0.7;
  EACH y[i] += x[i];
  return x[N - 1] * 10 - c;
}

// LLVM also unrolls a loop of which it knows only a small bound.
void bounded(int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} (early-rounding)
  EACH for (int j = 0; j < n % 8; j++) m[j][i] += 0.3 * j;
}

void first_product(int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} (early-rounding)
  EACH for (int j = 0; j < 199; j++) m[j][i] += (j * n + 0.7) * 0.3;
}

// Near misses: a choice of zero is exact, and the last index of a long loop is no zero.
void padded(void) {
  // CHECK: :[[@LINE+1]]:{{.*}} remark: reordered
  EACH for (int j = 0; j < 1999; j++) { double v = x[j]; m[j][i] += (j > 1996 || v > 0.25 ? 0 : v) * 0.3; }
}

void last_product(int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} remark: reordered
  EACH for (int j = 0; j < 1999; j++) m[j][i] += (j * n + 0.7) * 0.3;
}

// More: a factor is data, the count is, the index is that of an outer loop, or the read is in
// another long loop.
void times_data(void) {
  // CHECK: :[[@LINE+1]]:{{.*}} remark: reordered
  EACH for (int j = 0; j < 2000; j++) m[j][i] += z[i] * j;
}

void any_count(int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} remark: fused
  for (int i = 0; i < n; i++) y[i] = i * 0.3 - y[i];
  for (int i = 0; i < n; i++) x[i] += y[i];
}

void outer_index(void) {
  // CHECK: :[[@LINE+1]]:{{.*}} remark: reordered
  EACH for (int j = 0; j < 2000; j++) m[j][i] += 0.3 * i;
}

void read_by_loop(void) {
  // CHECK: :[[@LINE+1]]:{{.*}} remark: fused
  EACH x[i] = i;
  EACH y[i] += x[i] * 0.7;
}

// weft-unroll would hand the outer loop to the vectorizer.
// CHECK-NOT: remark: unrolled
#define X8(x) x, x, x, x, x, x, x, x
static const double weights[120] = {0.5, X8(0), 2, X8(0), X8(0), 0.25};
void over_table(double *restrict out, const double *restrict in) {
  EACH {
    double sum = i * 0.3 - out[i];
    for (int k = 0; k < 120; k++)
      if (weights[k] != 0) sum += in[i + k] / weights[k];
    out[i] = sum;
  }
}
