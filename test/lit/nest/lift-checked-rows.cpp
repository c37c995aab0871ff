// LLVM freezes one of these six checks, and turns three into tests for equality.

// REQUIRES: llvm-22
// RUN: %weft_clang -x c++ -O3 -g -c -o /dev/null -Rpass=weft %s 2>&1 | FileCheck %s

#include <vector>

using Matrix = std::vector<std::vector<double>>;

void multiply(Matrix &c, const Matrix &a, const Matrix &b, unsigned long n) {
  // CHECK: :[[@LINE+1]]:{{.*}}jammed
  for (unsigned long i = 0; i < n; i++)
    for (unsigned long j = 0; j < n; j++)
      for (unsigned long k = 0; k < n; k++)
        c.at(i).at(j) += a.at(i).at(k) * b.at(k).at(j);
}

// The stores might change where the table of 'c' is, but no size.
void by_sizes(Matrix &c, const Matrix &a, const Matrix &b) {
  // CHECK: :[[@LINE+1]]:{{.*}}jammed
  for (unsigned long i = 0; i < a.size(); i++)
    for (unsigned long k = 0; k < a[i].size(); k++)
      for (unsigned long j = 0; j < b[k].size(); j++)
        c[i][j] += a[i][k] * b[k][j];
}
