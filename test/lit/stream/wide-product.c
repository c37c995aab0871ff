// LLVM 22 crashes on a product of eight 64-bit lanes if the processor has
// AVX-512 but prefers 256 bits.

// RUN: %weft_clang --target=x86_64-linux-gnu -march=sapphirerapids -O3 \
// RUN:   -mllvm -weft-force -Rpass=weft-stream -c %s -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:

void wide(long n, unsigned long *restrict c, unsigned *restrict a) {
  for (long i = 0; i < n; i++)
    c[i] = ((unsigned long)a[i] << 3 ^ a[i]) * 1001;
}

void narrow(long n, unsigned *restrict c, unsigned *restrict a) {
  // CHECK: :[[@LINE+1]]:{{.*}} remark: streamed
  for (long i = 0; i < n; i++)
    c[i] = (a[i] << 3 ^ a[i]) * 1001;
}
