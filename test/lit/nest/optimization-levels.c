// Below -O2 and when compiling for size the plugin changes nothing, even if
// forced.

// RUN: clang -O0 -S -emit-llvm %s -o %t.plain
// RUN: %weft_clang -O0 -mllvm -weft-force -S -emit-llvm %s -o - \
// RUN:   | diff %t.plain -
// RUN: clang -O1 -S -emit-llvm %s -o %t.plain
// RUN: %weft_clang -O1 -mllvm -weft-force -S -emit-llvm %s -o - \
// RUN:   | diff %t.plain -
// RUN: clang -Os -S -emit-llvm %s -o %t.plain
// RUN: %weft_clang -Os -mllvm -weft-force -S -emit-llvm %s -o - \
// RUN:   | diff %t.plain -
// RUN: clang -Oz -S -emit-llvm %s -o %t.plain
// RUN: %weft_clang -Oz -mllvm -weft-force -S -emit-llvm %s -o - \
// RUN:   | diff %t.plain -
// RUN: %weft_clang -O2 -S -emit-llvm %s -o - | FileCheck %s

// CHECK: !"weft.fast"
void add(int n, double a[n][n], double b[n][n]) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      b[i][j] += a[i][j];
}
