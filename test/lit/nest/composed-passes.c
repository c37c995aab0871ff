// Each pass takes up the fast version of the one before, and leaves the
// original alone.

// RUN: clang -O3 -fno-vectorize -fno-unroll-loops -S -emit-llvm %s -o - \
// RUN:   | %weft_opt -passes='weft-fuse,weft-interchange,weft-tile<size=8>' \
// RUN:   -weft-force -verify-each -disable-output -pass-remarks=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:

// CHECK: remark: {{.*}}fused 2 loops
// CHECK: remark: {{.*}}reordered loops
// CHECK: remark: {{.*}}tiled loops
void twice(double a[restrict][512], double b[restrict][512]) {
  for (int j = 0; j < 500; j++)
    for (int i = 0; i < 500; i++)
      a[i][j] *= 3;
  for (int j = 0; j < 500; j++)
    for (int i = 0; i < 500; i++)
      b[i][j] += a[i][j];
}
