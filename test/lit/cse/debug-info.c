// What remains keeps its line, variables keep their values, and neither debug
// information nor remarks change the code.
// RUN: clang -O1 -g -Xclang -disable-llvm-passes -S -emit-llvm %s -o %t.ll
// RUN: %weft_opt -passes=sroa,weft-cse -S %t.ll | FileCheck %s
// RUN: %weft_opt -passes='function(sroa,weft-cse),strip' -S %t.ll -o %t.with \
// RUN:   -pass-remarks=weft-cse -pass-remarks-missed=weft-cse
// RUN: %weft_opt -passes='strip,function(sroa,weft-cse)' -S %t.ll -o %t.without
// RUN: diff %t.with %t.without

// CHECK: [[SUM:%.*]] = add nsw i32 [[A:%.*]], {{.*}} !dbg [[AT:![0-9]+]]
// CHECK-NEXT: #dbg_value(i32 [[SUM]],
// CHECK-NEXT: #dbg_value(i32 [[SUM]],
// CHECK-NEXT: #dbg_value(i32 [[A]], {{.*}}DW_OP_plus_uconst, 5
// CHECK-NEXT: mul nsw i32 [[SUM]], [[SUM]]
int square(int a, int b) {
  // CHECK: [[AT]] = !DILocation(line: [[@LINE+1]],
  int first = a + b;
  int second = b + a;
  int unused = a + 5;
  return first * second;
}
