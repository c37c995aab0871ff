// A loop is cut where it writes the element that all its iterations read. If it
// never does, there is nothing to cut.

// RUN: clang --target=x86_64-linux-gnu -march=x86-64-v3 -O2 -g -fno-vectorize \
// RUN:   -fno-slp-vectorize -fno-unroll-loops -S -emit-llvm %s -o - \
// RUN:   | %weft_opt -passes=weft-distribute -weft-force -disable-output \
// RUN:   -pass-remarks=weft 2>&1 | FileCheck %s --implicit-check-not=remark:

void inside(long n, long m, double *a) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{.*}}into 3 loops
  for (long i = 0; i < n; i++)
    a[i] += a[m];
}

void outside(long n, double *a) {
  for (long i = 0; i < n; i++)
    a[i] += a[n];
}
