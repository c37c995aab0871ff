// The offset grows quadratically in a loop that is not lifted and has no
// preheader, so it cannot be computed in front of the nest.

// RUN: %weft_clang -O3 -S %s -o /dev/null -Rpass-missed=weft 2>&1 | FileCheck %s

void g(void);
void f(float *a, float *b, long m) {
  long k = 0;
  for (long t = 0; t < m; t++) {
    g();
    // CHECK: :[[@LINE+1]]:{{.*}}(subscript-not-affine)
    for (long j = 0; j < 512; j++)
      for (long i = 0; i < 512; i++)
        a[i * 512 + j] += b[k + i * 512 + j];
    k += t;
  }
}
