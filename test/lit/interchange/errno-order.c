// log sets errno to EDOM or to ERANGE, so unlike with sqrt the last call that
// fails must stay the last. The advice lifts the refusal.

// RUN: clang -O3 -g -fno-vectorize -fno-unroll-loops -S -emit-llvm %s -o - \
// RUN:   | %weft_opt -passes=weft-interchange -weft-force -weft-disable=distribute -disable-output \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: %weft_clang -O3 -mllvm -weft-force -fno-math-errno -S -o /dev/null %s \
// RUN:   -Rpass=weft 2>&1 | FileCheck %s --check-prefix=FIXED

double log(double), sqrt(double);

void roots(int n, double a[restrict n][n], double b[restrict n][n]) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: {{.*}}reordered loops (j, i) to (i, j)
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      b[i][j] = sqrt(a[i][j]);
}

void logarithms(int n, double a[restrict n][n], double b[restrict n][n]) {
  // FIXED: :[[@LINE+2]]:3: remark: {{.*}}reordered loops
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: loops not reordered: {{.*}}-fno-math-errno{{.*}}(errno-order)
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      b[i][j] = log(a[i][j]);
}
