// A loop from n - 1 down has an index that is one too large once it is turned
// round. Left so, the fused loop would not vectorize.

// RUN: %weft_clang --target=x86_64-linux-gnu -march=x86-64-v3 -O3 -g -c -o /dev/null \
// RUN:   -Rpass=weft %s 2>&1 | FileCheck %s

void there_and_back(int n, double *a, double *b) {
  // CHECK: :[[@LINE+1]]:{{.*}}reversed the loop over 'i'{{.*}}fused 2 loops
  for (int i = 0; i < n; i++)
    a[i] += b[i];
  for (int i = n - 1; i >= 0; i--)
    b[i] *= a[i];
}
