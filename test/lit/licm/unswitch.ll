; An invariant branch leaves a small loop that may be copied.
; RUN: %weft_opt -passes='weft-licm,verify<domtree>,verify<loops>' -S %s \
; RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>%t | FileCheck %s
; RUN: FileCheck %s --check-prefix=REMARK < %t

; if (c) a[i] = 0
; CHECK-LABEL: @plain(
; CHECK: %unswitch = freeze i1 %c
; CHECK-NEXT: br i1 %unswitch
; CHECK: loop.taken:
; CHECK-NOT: br i1 %c
; CHECK: store
; CHECK: loop:
; CHECK-NOT: store
; CHECK: {{^}}exit:
; CHECK-NEXT: phi i64
; REMARK: moved a test that the loop does not change
; REMARK-NOT: moved a test
define i64 @plain(ptr %a, i1 %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 0, ptr %at
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i64 %i
}

; The same with a convergent call.
; CHECK-LABEL: @convergent(
; CHECK-NOT: .taken
define void @convergent(ptr %a, i1 %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  call void @llvm.assume(i1 %c) convergent
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 0, ptr %at
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The same under -Os.
; CHECK-LABEL: @small_code(
; CHECK-NOT: .taken
define void @small_code(ptr %a, i1 %c, i64 %n) optsize {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 0, ptr %at
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The same under #pragma unroll 2.
; CHECK-LABEL: @pragma(
; CHECK-NOT: .taken
define void @pragma(ptr %a, i1 %c, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 0, ptr %at
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.count", i32 2}
