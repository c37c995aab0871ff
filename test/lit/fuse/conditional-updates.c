// Fused updates of one element end in one store, which only an update asks for.
// RUN: clang --target=x86_64-linux-gnu -O2 -Xclang -disable-llvm-passes -S -emit-llvm %s -o - \
// RUN:   | %weft_opt -weft-force -passes='function(sroa,instcombine<no-verify-fixpoint>,loop-rotate,weft-fuse)' -S \
// RUN:   | FileCheck %s

// CHECK-LABEL: @both_conditional(
// CHECK: weft.fast:
// CHECK: load i32
// CHECK-NOT: {{load|store}} i32
// CHECK: [[STORED:%.*]] = phi i1 [ true,
// CHECK-NOT: {{load|store}} i32
// CHECK: br i1 {{%.*}}
// CHECK-NOT: load i32
// CHECK: store i32
// CHECK-NOT: {{load|store}} i32
// CHECK: weft.original:
void both_conditional(long n, int *a) {
  for (long i = 0; i < n; i++)
    if (a[i] & 1)
      a[i] ^= 2;
  for (long i = 0; i < n; i++)
    if (a[i] & 2)
      a[i] ^= 4;
}

// The store to a[n - 1 - i] may be one to a[i], which must then be read again.
// CHECK-LABEL: @may_overlap(
// CHECK: weft.fast:
// CHECK: store i32 7
// CHECK: load i32
// CHECK: weft.original:
void may_overlap(long n, int *a, int *restrict b) {
  for (long i = 0; i < n; i++)
    b[i] += 1;
  for (long i = 0; i < n; i++) {
    if (a[i] & b[i])
      a[i] ^= 2;
    a[n - 1 - i] = 7;
    a[i] += 4;
  }
}
