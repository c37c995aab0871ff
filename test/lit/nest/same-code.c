// Neither debug information nor asking for remarks changes the machine code.

// RUN: %weft_clang -O3 -S -emit-llvm %s -o %t.plain.ll
// RUN: FileCheck %s < %t.plain.ll
// RUN: %weft_clang -O3 -c %s -o %t.plain.o
// RUN: %weft_clang -O3 -c %s -o %t.other.o -g
// RUN: llvm-objcopy -O binary -j .text %t.plain.o %t.plain
// RUN: llvm-objcopy -O binary -j .text %t.other.o %t.other
// RUN: cmp %t.plain %t.other
// RUN: %weft_clang -O3 -c %s -o %t.other.o -Rpass=weft -Rpass-missed=weft
// RUN: llvm-objcopy -O binary -j .text %t.other.o %t.other
// RUN: cmp %t.plain %t.other

// CHECK: !"weft.fast"
void add(int n, double a[n][n], double b[n][n]) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      b[i][j] += a[i][j];
}

double sum(int n, double a[n][n]) {
  double total = 0;
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      total += a[i][j];
  return total;
}

void sums(int n, double a[restrict n][n], float *restrict v) {
  for (int j = 0; j < n; j++) {
    double s = 0;
    for (int i = 0; i < n; i++)
      s += a[i][j];
    v[j] = s;
  }
}

void passes(int n, double *restrict a, double *restrict b) {
  for (int i = 0; i < n; i++)
    a[i] = a[i] * 3 + b[i];
  for (int i = 0; i < n; i++)
    b[i] += a[i];
}
