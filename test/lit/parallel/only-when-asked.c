// Nothing refers to OpenMP without the option, on a system whose errno Weft
// cannot find, or when it only reports.

// RUN: %weft_clang --target=x86_64-linux-gnu -O2 -S -o - %s -mllvm -weft-parallel \
// RUN:   | FileCheck %s --check-prefix=ASKED
// RUN: %weft_clang --target=x86_64-linux-gnu -O2 -S -o - %s -mllvm -weft-force | FileCheck %s
// RUN: %weft_clang --target=x86_64-apple-darwin -O2 -S -o - %s -mllvm -weft-parallel \
// RUN:   | FileCheck %s
// RUN: %weft_clang --target=x86_64-linux-gnu -O2 -g -S -o - %s -mllvm -weft-parallel \
// RUN:   -mllvm -weft-report-only -Rpass=weft 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=ADVICE < %t

// ASKED: GOMP_parallel
// ADVICE: remark: threaded
// CHECK-NOT: {{GOMP_parallel|weft\.parallel}}

void scale(long n, double *a) {
  for (long i = 0; i < n; i++)
    a[i] *= 2;
}
