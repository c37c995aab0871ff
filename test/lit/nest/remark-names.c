// A remark uses source names under -g, and lines without.

// RUN: %weft_clang -O3 -g -S -o /dev/null %s \
// RUN:   -Rpass=weft 2>&1 | FileCheck %s --check-prefix=NAMES
// RUN: %weft_clang -O3 -S -o /dev/null %s \
// RUN:   -Rpass=weft 2>&1 | FileCheck %s --check-prefix=LINES

// NAMES: :[[@LINE+3]]:3: remark: reordered loops (j, i) to (i, j){{.*}}'{{[ab]}}' and '{{[ab]}}' do not overlap
// LINES: :[[@LINE+2]]:3: remark: reordered loops (line [[@LINE+2]], line [[@LINE+3]]) to (line [[@LINE+3]], line [[@LINE+2]]){{.*}}the arrays do not overlap
void add(int n, double a[n][n], double b[n][n]) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      b[i][j] += a[i][j];
}
