// The limit on instructions applies before any analysis. The IR stays exactly
// as it was.

// RUN: clang -O1 -g -Xclang -disable-llvm-passes -S -emit-llvm %s -o - \
// RUN:   | opt -passes=sroa -o %t.in
// RUN: %weft_opt -passes=weft-nest -S %t.in -o %t.after \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: opt -S %t.in | diff - %t.after

#define TIMES_4(x) x x x x
#define TIMES_256(x) TIMES_4(TIMES_4(TIMES_4(TIMES_4(x))))

void f(int n, double a[n][n], double b[n][n]) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: loops left as they are: the nest has more instructions{{.*}}(too-large)
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++) {
      TIMES_256(b[i][j] *= a[i][j];)
    }
}
