// What the threads of a pipeline wait for and publish, which no single run would show to be missing.

// RUN: clang --target=x86_64-linux-gnu -march=x86-64-v3 -O1 -S -emit-llvm %s -o - \
// RUN:   | %weft_opt -passes=weft-nest -weft-parallel -weft-force -weft-disable=skew,jam -S \
// RUN:   | FileCheck %s

double sqrt(double);

// The function now synchronizes, and touches more than its arguments.
// CHECK: define {{.*}} @forward({{.*}}) {{.*}}[[CALLER:#[0-9]+]]
void forward(long n, double a[n][n]) {
  for (long i = 1; i < n; i++)
    for (long j = 1; j < n; j++)
      a[i][j] = sqrt(a[i - 1][j] / a[i][j - 1]);
}

// A thread starts with a clear errno, and the frame has room for 64 of them.
// CHECK: define internal void @forward.weft.parallel({{.*}}) [[WORKER:#[0-9]+]]
// CHECK: [[ERRNO:%.*]] = call ptr @__errno_location()
// CHECK-NEXT: store i32 0, ptr [[ERRNO]]
// CHECK: @llvm.smin.i64(i64 %{{.*}}, i64 64)

// Before a step, it publishes the last one and waits for the thread ahead.
// CHECK: store atomic i64 %{{.*}} release
// CHECK: load atomic i64, {{.*}} acquire
// CHECK: load atomic i64, {{.*}} acquire
// CHECK: call i32 @sched_yield()
// CHECK: @sqrt(

// After the last, it waits for that thread's end, clears its steps and counts its own end.
// CHECK: store atomic i64 %{{.*}} release
// CHECK: load atomic i64, {{.*}} acquire
// CHECK: call i32 @sched_yield()
// CHECK: store atomic i64 0, {{.*}} release
// CHECK: store atomic i64 %{{.*}} release

// CHECK: attributes [[CALLER]] = {
// CHECK-NOT: {{nofree|nosync|memory}}
// CHECK-SAME: }
// CHECK: attributes [[WORKER]] = {{.*}}"target-cpu"="x86-64-v3"
