// A search that runs out of steps keeps the load.
// RUN: clang -O1 -Xclang -disable-llvm-passes -S -emit-llvm %s -o %t.ll
// RUN: %weft_opt -passes=sroa,weft-cse -S -pass-remarks-missed=weft-cse %t.ll \
// RUN:   2>&1 | FileCheck %s

#define FOUR(X) X X X X
#define SIXTY_FOUR(X) FOUR(FOUR(FOUR(X)))

// CHECK: (too-far-apart)
// CHECK-LABEL: @near(
// CHECK: ret i32 1
int near(int *restrict p, volatile int *q) {
  *p = 1;
  SIXTY_FOUR(*q = 0;)
  return *p;
}

// CHECK-LABEL: @far(
// CHECK: ret i32 %
int far(int *restrict p, volatile int *q) {
  *p = 1;
  FOUR(SIXTY_FOUR(*q = 0; *q = 0;))
  return *p;
}
