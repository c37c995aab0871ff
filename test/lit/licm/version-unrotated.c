// Straight after sroa the body may never run, so the guard reads the bound
// first and the base pointer only once the loop is known to be long.
//
// RUN: clang -O2 -Xclang -disable-llvm-passes -fno-discard-value-names \
// RUN:   -emit-llvm -S %s -o - \
// RUN:   | %weft_opt -passes='sroa,weft-licm,verify<domtree>,verify<loops>' -S \
// RUN:   | FileCheck %s

// CHECK: load i64, ptr %length
// CHECK-NOT: load
// CHECK: weft.check:
// CHECK: load ptr, ptr %bytes
// CHECK: for.cond.fast:
// CHECK-NOT: load
// CHECK: for.cond:
void clear(char **bytes, unsigned long *length) {
  for (unsigned long i = 0; i < *length; i++)
    (*bytes)[i] = 0;
}
