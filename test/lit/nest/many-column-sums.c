// The buffers of all scalars must fit the stack together, so strips get shorter.

// RUN: %weft_clang -O3 -mllvm -weft-disable=jam -S %s -o /dev/null -Rpass=weft 2>&1 | FileCheck %s

#define EACH(x) x(0) x(1) x(2) x(3) x(4) x(5) x(6) x(7) x(8)
#define START(k) double sum##k = 0;
#define ADD(k) sum##k += a[i][j] * weights[i][k];
#define FINISH(k) out[k][j] += sum##k;

void f(int n, double a[restrict n][n], double weights[restrict n][9],
       double out[restrict 9][n]) {
  // CHECK: :[[@LINE+1]]:{{.*}} in a small buffer; reordered loops
  for (int j = 0; j < n; j++) {
    EACH(START)
    for (int i = 0; i < n; i++) {
      EACH(ADD)
    }
    EACH(FINISH)
  }
}
