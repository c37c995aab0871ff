// The panel and the registers that a large kernel spills share the 32 KiB.

// RUN: %weft_clang --target=x86_64-linux-gnu -march=znver5 -O3 -S \
// RUN:   -emit-llvm %s -o %t.ll
// RUN: clang --target=x86_64-linux-gnu -O3 -Xclang -disable-llvm-passes \
// RUN:   -fstack-usage -c %t.ll -o %t.o
// RUN: sed -n 's/.*@llvm.annotation.i64.p0(i64 \([0-9][0-9]*\).*/\1/p' %t.ll > %t.sizes
// RUN: cut -f2 %t.su >> %t.sizes
// RUN: %python -c "panel, *frames = map(int, open(0)); assert frames and panel + sum(frames) <= 32768" < %t.sizes

void product(int n, int m, int p, float _Complex *restrict a,
             float _Complex *restrict b, float _Complex *restrict c) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      for (int k = 0; k < p; k++)
        c[i * (long)m + j] += a[i * p + k] * b[k * (long)m + j];
}
