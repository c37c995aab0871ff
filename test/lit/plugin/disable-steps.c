// -weft-disable removes the steps that it names and no others.

// RUN: %weft_clang -O3 -mllvm -weft-force -Rpass=weft -S -o /dev/null %s \
// RUN:   2>&1 | FileCheck %s --check-prefixes=ORDER,TILE
// RUN: %weft_clang -O3 -mllvm -weft-force -Rpass=weft -S -o /dev/null %s \
// RUN:   -mllvm -weft-disable=tile 2>&1 \
// RUN:   | FileCheck %s --check-prefix=ORDER --implicit-check-not=tiled
// RUN: %weft_clang -O3 -mllvm -weft-force -Rpass=weft -S -o /dev/null %s \
// RUN:   -mllvm -weft-disable=interchange 2>&1 \
// RUN:   | FileCheck %s --check-prefix=TILE --implicit-check-not=reordered
// RUN: %weft_clang -O3 -mllvm -weft-force -S -emit-llvm %s -o %t.none \
// RUN:   -mllvm -weft-disable=interchange,distribute,fuse,tile
// RUN: clang -O3 -S -emit-llvm %s -o - | diff - %t.none

// ORDER: reordered loops
// TILE: tiled loops
void add(int n, double a[n][n], double b[n][n]) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      b[i][j] += a[i][j];
}
