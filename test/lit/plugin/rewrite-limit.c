// A user can find the one rewrite at fault, and turn it off.

// DEFINE: %{cc} = %weft_clang --target=x86_64-linux-gnu -march=x86-64-v3 -O2 -gline-tables-only \
// DEFINE:   -S -emit-llvm %s
// RUN: %{cc} -mllvm -weft-rewrite-limit=1 -Rpass=weft -fno-caret-diagnostics -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: %{cc} -mllvm -weft-skip-functions='^(first|third)$' -Rpass=weft -o %t 2>&1 \
// RUN:   | FileCheck %s --check-prefix=SKIP --implicit-check-not=remark:
// RUN: not %{cc} -mllvm -weft-skip-functions='(' 2>&1 | FileCheck %s --check-prefix=BAD
// RUN: %{cc} -mllvm -opt-bisect-limit=-1 -o %t 2>&1 | FileCheck %s --check-prefix=BISECT

// With no rewrite the code is that of clang alone.
// RUN: %{cc} -mllvm -weft-rewrite-limit=0 -o %t.none 2>%t
// RUN: clang --target=x86_64-linux-gnu -march=x86-64-v3 -O2 -gline-tables-only -S -emit-llvm %s \
// RUN:   -o %t.plain
// RUN: diff %t.plain %t.none

// BAD: '(' is no regular expression
// BISECT: BISECT: running pass {{.*}}NestPass on first

void first(long n, double a[n][n]) {
  // CHECK: weft: making rewrite 1: weft-nest in first at {{.*}}.c:[[@LINE+2]]
  // CHECK: :[[@LINE+1]]:{{.*}} remark: reordered
  for (long j = 0; j < n; j++)
    for (long i = 0; i < n; i++)
      a[i][j] *= 2;
}

void second(long n, double a[n][n]) {
  // CHECK: weft: NOT making rewrite 2: weft-nest in second at {{.*}}.c:[[@LINE+2]]
  // SKIP: :[[@LINE+1]]:{{.*}} remark: reordered
  for (long j = 0; j < n; j++)
    for (long i = 0; i < n; i++)
      a[i][j] += 2;
}

// What is left alone has no number.
void varying(long n, unsigned *a, unsigned *d) {
  for (long i = 0; i < n; i++)
    a[i] /= d[i];
}

void third(long n, unsigned *a, unsigned d) {
  // CHECK: weft: NOT making rewrite 3: weft-ivsr in third
  for (long i = 0; i < n; i++)
    a[i] /= d;
}
