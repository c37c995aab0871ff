// RUN: clang -O1 -g -Xclang -disable-llvm-passes -S -emit-llvm %s -o %t.ll
// RUN: %weft_opt -passes=sroa,weft-cse -disable-output -pass-remarks=weft-cse \
// RUN:   -pass-remarks-missed=weft-cse %t.ll 2>&1 | FileCheck %s

// clang-format off
int scale(int *factor, int *out) {
  int square = *factor;
  // CHECK: remarks.c:[[@LINE+1]]:{{.*}} removed a read through 'factor': the value was read before
  square *= *factor;
  *out = square;
  // CHECK: remarks.c:[[@LINE+1]]:{{.*}} repeated read through 'factor' not removed: a store through 'out' may have changed the value, at line [[@LINE-1]]; {{.*}} 'restrict' (overwritten-between)
  return *factor;
}
