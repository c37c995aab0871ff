// A link may find both factors of a multiply-add constant, and then rounds the
// product. Before a link, a function with such a product is left as it is.
// DEFINE: %{cc} = %weft_clang --target=x86_64-linux-gnu -O3 -march=x86-64-v3 -g -S -emit-llvm \
// DEFINE:   -o %t.ll -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics %s
// RUN: %{cc} -flto 2>&1 | FileCheck %s --check-prefixes=CHECK,LINK --implicit-check-not=remark:
// RUN: not grep deferred %t.ll
// RUN: %{cc} -flto=thin -mllvm -weft-before-link 2>&1 | FileCheck %s --check-prefixes=CHECK,LINK
// RUN: not grep deferred %t.ll
// RUN: %{cc} 2>&1 | FileCheck %s --check-prefixes=CHECK,FREE
// RUN: %{cc} -flto -ffp-contract=off 2>&1 | FileCheck %s --check-prefixes=CHECK,FREE

#define COLUMNS for (long j = 0; j < 512; j++) for (long i = 0; i < n; i++)
float step;

void from_argument(long n, float x[][512], float a) {
  // LINK: [[@LINE+2]]:3: remark: {{.*}}a multiply-add{{.*}} (link-may-round)
  // FREE: [[@LINE+1]]:3: remark: reordered
  COLUMNS x[i][j] += 0.1f * a;
}

__attribute__((noinline)) void from_global(long n, float x[restrict][512]) {
  // LINK: [[@LINE+2]]:3: remark: {{.*}} (link-may-round)
  // FREE: [[@LINE+1]]:3: remark: reordered
  COLUMNS x[i][j] += 0.1f * step;
}

// Its size decides whether the link inlines it.
float beside_loops(long n, float x[][512], float a) {
  // LINK: [[@LINE+2]]:3: remark: {{.*}} (link-may-round)
  // FREE: [[@LINE+1]]:3: remark: reordered
  COLUMNS x[i][j] += 1;
  return x[0][0] + 0.1f * a;
}

void one_factor_varies(long n, float x[][512], float a) {
  // CHECK: [[@LINE+1]]:3: remark: reordered
  COLUMNS x[i][j] = x[i][j] * a + 1;
}

// The link may know that the loop leaves the constant where it is.
__attribute__((noinline)) float across_loops(long n, float x[][512], float *cell, long k) {
  cell[k] = 0.1f;
  // LINK: [[@LINE+2]]:3: remark: {{.*}} (link-may-round)
  // FREE: [[@LINE+1]]:3: remark: reordered
  COLUMNS x[i][j] += 1;
  return cell[k] * 10 - 1;
}

double sqrt(double);
__attribute__((noinline)) void exact_root(long n, double x[][512], double a) {
  // CHECK: [[@LINE+1]]:3: remark: {{.*(reordered|errno)}}
  COLUMNS x[i][j] += sqrt(a);
}
