// A constant that unrolling makes must not reach a multiply-add or a math
// function by any route, also after the loop.
// RUN: %weft_clang -O2 -gline-tables-only -fno-caret-diagnostics -Rpass=weft-unroll -Rpass-missed=weft-unroll --target=x86_64-linux-gnu -mfma -S -o /dev/null %s 2>&1 | FileCheck %s

double sin(double);

static const int table[1000] = {[0] = 3, [500] = 3, [999] = 3};

#define EACH for (int i = 0; i < 1000; i++)
#define WEIGH                                                                  \
  int sum = 0, weight = 0;                                                     \
  EACH sum += table[i] * p[i], weight += table[i];                             \
  *p = sum

double result_of_data(int *p, double x) {
  // CHECK: :[[@LINE+1]]:{{.*}} unrolled the loop fully
  WEIGH;
  return sum / weight * 0.1 + x;
}

double constant_result(int *p, double x) {
  // CHECK: :[[@LINE+1]]:{{.*}} loop not unrolled{{.*}} (early-rounding)
  WEIGH;
  return weight * 0.1 + x;
}

double function_of_result(int *p) {
  // CHECK: :[[@LINE+1]]:{{.*}} loop not unrolled{{.*}} (early-rounding)
  WEIGH;
  return sin(weight);
}

double decided_by_result(int *p, double x, int k) {
  // CHECK: :[[@LINE+1]]:{{.*}} loop not unrolled{{.*}} (early-rounding)
  WEIGH;
  return (weight == 9 ? 7 : k) * 0.1 + x;
}

double through_memory(int *p, double x) {
  // CHECK: :[[@LINE+1]]:{{.*}} loop not unrolled{{.*}} (early-rounding)
  EACH if (table[i]) p[i] = table[i];
  return p[999] * 0.1 + x;
}

void from_the_last_iteration(double *d, double x, int last) {
  // CHECK: :[[@LINE+1]]:{{.*}} loop not unrolled{{.*}} (early-rounding)
  EACH if (table[i]) d[i] = (last + 4) * 0.1 - x, last = table[i];
}

void product_with_zero(double *d, double x, int *p) {
  // CHECK: :[[@LINE+1]]:{{.*}} loop not unrolled{{.*}} (early-rounding)
  EACH if (table[i]) d[i] = ((table[i] - 3) * p[i] + 7) * 0.1 - x;
}

// A division may trap, so these two choices stay branches.
void on_one_path(double *d, double x, int *p) {
  // CHECK: :[[@LINE+1]]:{{.*}} loop not unrolled{{.*}} (early-rounding)
  EACH if (table[i]) d[i] = (p[i] > 1 ? 100 / p[i] : table[i]) * 0.1 - x;
}

double branch_on_result(int *p, double x, int k) {
  // CHECK: :[[@LINE+1]]:{{.*}} loop not unrolled{{.*}} (early-rounding)
  WEIGH;
  return (weight == 9 ? 7 : 100 / k) * 0.1 + x;
}

#define NINE(x) x, x, x, x, x, x, x, x, x

double too_far_to_follow(int *p, double x) {
  // CHECK: :[[@LINE+1]]:{{.*}} loop not unrolled{{.*}} (early-rounding)
  WEIGH;
  unsigned hash = weight;
  NINE(NINE(NINE(hash = hash * hash + 1)));
  return hash * 0.1 + x;
}
