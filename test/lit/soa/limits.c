// Past a limit of the analysis, an array counts as escaped.
// RUN: %weft_clang --target=x86_64-linux-gnu -O2 -g -S -emit-llvm -o /dev/null %s \
// RUN:   -Rpass=weft-soa -Rpass-missed=weft-soa -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
#include "Inputs/body.h"

#define TWICE(what) what what
#define EIGHT(what) TWICE(TWICE(TWICE(what)))

LOCAL void grow_few(Body *bodies, int n) {
  // CHECK-DAG: :[[@LINE+1]]:3: remark: split
  GROW(bodies, n);
}
void few(int n) { TWICE(EIGHT(grow_few(calloc(n, sizeof(Body)), n);)) }

LOCAL void grow_many(Body *bodies, int n) {
  // CHECK-DAG: :[[@LINE+1]]:3: {{.*}} (pointers-too-complex)
  GROW(bodies, n);
}
void many(int n) { EIGHT(EIGHT(grow_many(calloc(n, sizeof(Body)), n);)) }
