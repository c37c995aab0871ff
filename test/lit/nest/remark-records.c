// Each verdict is one record, with its parts as named arguments.

// RUN: %weft_clang -O3 -g -S -o /dev/null %s \
// RUN:   -foptimization-record-file=%t.yaml \
// RUN:   -foptimization-record-passes='weft-[^o]'
// RUN: FileCheck %s --implicit-check-not=Pass: < %t.yaml

// CHECK:      --- !Passed
// CHECK-NEXT: Pass: weft-interchange
// CHECK-NEXT: Name: applied
// CHECK:      Function: add
// CHECK:      - Steps: {{.*}}reordered loops
// CHECK:      - Conditions: {{.*}}do not overlap
void add(int n, double a[n][n], double b[n][n]) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      b[i][j] += a[i][j];
}

// CHECK:      --- !Missed
// CHECK-NEXT: Pass: weft-interchange
// CHECK-NEXT: Name: float-sum-order
// CHECK:      Function: sum
// CHECK:      - Cause: {{.*}}total
// CHECK:      - Fix: {{.*}}-fassociative-math
// CHECK:      - Code: float-sum-order
double sum(int n, double a[n][n]) {
  double total = 0;
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      total += a[i][j];
  return total;
}
