// An element that is passed by value is put together on the stack first.
// RUN: %weft_clang --target=x86_64-linux-gnu -O2 -g -S -emit-llvm -fno-discard-value-names %s -o %t.ll \
// RUN:   -Rpass=weft-soa -Rpass-missed=weft-soa -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: FileCheck %s --check-prefix=IR --implicit-check-not=alloca < %t.ll
#include "Inputs/body.h"

static Body flat[10000], deep[10000], far[10000];
__attribute__((leaf)) double weigh(Body);
double elsewhere(Body);

// IR-LABEL: define {{.*}} @share_one_copy(
// IR: soa.whole = alloca
double share_one_copy(int n) {
  // CHECK: :[[@LINE+1]]:3: remark: split
  GROW(flat, n);
  return weigh(flat[n]) + weigh(flat[n / 2]) + weigh(flat[n / 3]);
}

static double descend(int n) { return n ? weigh(deep[n]) + descend(n - 1) / 2 : 0; }

double copy_on_each_level(int n) {
  // CHECK: :[[@LINE+1]]:3: {{.*}} in 'descend' {{.*}} (in-recursion)
  GROW(deep, n);
  return descend(n);
}

double way_back_unseen(int n) {
  // CHECK: :[[@LINE+1]]:3: {{.*}} in 'way_back_unseen' {{.*}} (in-recursion)
  GROW(far, n);
  return elsewhere(far[n]) / 2;
}
