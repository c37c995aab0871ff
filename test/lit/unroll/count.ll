; An explicit count takes the shape that the trip count allows.
; RUN: %weft_opt -passes='weft-unroll<count=4>' -pass-remarks=weft -S %s 2>%t | FileCheck %s
; RUN: FileCheck %s --check-prefix=REMARK <%t

declare void @use(i32)
declare i1 @more()

; for (i = 0; i != n; i++) if (a[i] > 0) a[i] = 0;
; REMARK: unrolled the loop by a factor of 4, with a remainder for the iterations left over
; CHECK-LABEL: @conditional_store(
; CHECK:         and i64 %n, 3
; CHECK-COUNT-5: store i32 0
; CHECK-NOT:     store
; CHECK:         ret void
define void @conditional_store(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i32, ptr %a, i64 %i
  %value = load i32, ptr %at
  %positive = icmp sgt i32 %value, 0
  br i1 %positive, label %clear, label %latch
clear:
  store i32 0, ptr %at
  br label %latch
latch:
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; for (i = 0; i < 100; i++) use(i);
; REMARK: unrolled the loop by a factor of 4{{$}}
; CHECK-LABEL: @multiple(
; CHECK-COUNT-4: call void @use
; CHECK-NOT:     call
; CHECK:         br i1 {{.*}} !llvm.loop [[ONCE:![0-9]+]]
define void @multiple() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @use(i32 %i)
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, 100
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; for (i = 0; i < 3; i++) use(i);   with the test at the top
; REMARK: unrolled the loop fully (3 iterations)
; CHECK-LABEL: @shorter(
; CHECK-NEXT:  entry:
; CHECK-NEXT:    call void @use(i32 0)
; CHECK-NEXT:    call void @use(i32 1)
; CHECK-NEXT:    call void @use(i32 2)
; CHECK-NEXT:    ret void
define void @shorter() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %stay = icmp slt i32 %i, 3
  br i1 %stay, label %body, label %exit
body:
  call void @use(i32 %i)
  %next = add i32 %i, 1
  br label %loop
exit:
  ret void
}

; while (more());
; REMARK: unrolled the loop by a factor of 4, keeping the exit tests in each copy
; CHECK-LABEL: @uncounted(
; CHECK-COUNT-4: br i1 %again
define void @uncounted() {
entry:
  br label %loop
loop:
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK: [[DISABLE:![0-9]+]] = !{!"llvm.loop.unroll.disable"}
; CHECK: [[ONCE]] = distinct !{[[ONCE]], [[DISABLE]]}
