; Where it is not sure to gain, the pipeline mode leaves the IR as it was, and
; speaks only of what the user can change.
;
; RUN: opt -S %s -o %t.before
; RUN: %weft_opt -passes='weft-ivsr<pipeline>' -S %s -o %t.after \
; RUN:   -pass-remarks-output=%t.yaml
; RUN: diff %t.before %t.after
; RUN: FileCheck --implicit-check-not=Name: %s < %t.yaml

; CHECK: Name: user-pragma
; CHECK: Name: divisor-reloaded

target triple = "x86_64-unknown-linux-gnu"

; if (a[i] == 7) a[i] /= d;
define void @conditional(ptr %a, i64 %n, i32 %d) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %at
  %rare = icmp eq i32 %x, 7
  br i1 %rare, label %then, label %latch
then:
  %q = udiv i32 %x, %d
  store i32 %q, ptr %at
  br label %latch
latch:
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; q = (q + a[i]) % d;
define void @chain(ptr %a, i64 %n, i32 %d) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %last = phi i32 [ 0, %entry ], [ %q, %loop ]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %at
  %sum = add i32 %last, %x
  %q = urem i32 %sum, %d
  store i32 %q, ptr %at
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; The call takes longer than the division.
define void @calls(ptr %a, i64 %n, i32 %d) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %at
  %q = udiv i32 %x, %d
  call void @work()
  store i32 %q, ptr %at
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; A convergent call must not be put under a guard.
define void @convergent(ptr %a, i64 %n, i32 %d) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %at
  %q = udiv i32 %x, %d
  store i32 %q, ptr %at
  %rare = icmp eq i32 %x, 7
  br i1 %rare, label %then, label %latch
then:
  call void @work() convergent
  br label %latch
latch:
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; Products are left to the vectorizer and the back end.
define void @product(ptr %a, i64 %n, i64 %k) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %q = mul i64 %i, %k
  store volatile i64 %q, ptr %a
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; Compiled for size.
define void @small(ptr %a, i64 %n, i32 %d) optsize {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %at
  %q = udiv i32 %x, %d
  store i32 %q, ptr %at
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; The fallback of another guard.
define void @original(ptr %a, i64 %n, i32 %d) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %at
  %q = udiv i32 %x, %d
  store i32 %q, ptr %at
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop, !llvm.loop !0
exit:
  ret void
}

; #pragma clang loop unroll_count(2)
define void @pragma(ptr %a, i64 %n, i32 %d) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %at
  %q = udiv i32 %x, %d
  store i32 %q, ptr %at
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop, !llvm.loop !2
exit:
  ret void
}

; a[i] /= *p;
define void @reloaded(ptr %a, i64 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %at
  %d = load i32, ptr %p
  %q = udiv i32 %x, %d
  store i32 %q, ptr %at
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

declare void @work()

!0 = distinct !{!0, !1}
!1 = !{!"weft.original"}
!2 = distinct !{!2, !3}
!3 = !{!"llvm.loop.unroll.count", i32 2}
