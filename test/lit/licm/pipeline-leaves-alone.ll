; Where the pipeline mode gains nothing or may not act, the IR stays the same.
; RUN: opt -S -preserve-ll-uselistorder %s -o %t.before
; RUN: %weft_opt -passes='weft-licm<pipeline>' -S -preserve-ll-uselistorder %s \
; RUN:   -pass-remarks=weft -pass-remarks-missed=weft -o %t.after 2>&1 | count 0
; RUN: diff %t.before %t.after

; The vectorizer checks a reloaded operand itself.
define void @operand(ptr %a, ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load i32, ptr %p
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 %v, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; Hoisting is left to -O3.
define void @arithmetic(ptr %a, i32 %x, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = mul i32 %x, 7
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 %v, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; Eight iterations do not repay a guard.
define void @short(ptr %a, ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %old = load i32, ptr %p
  %v = add i32 %old, 1
  store i32 %v, ptr %p
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 0, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, 8
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; Vector code would have to scatter.
define void @sparse(ptr %a, ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr [64 x i8], ptr %a, i64 %i
  store i8 0, ptr %at
  %length = load i64, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %length
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; -Os
define void @small_code(ptr %a, ptr %p, i64 %n) optsize {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, ptr %a, i64 %i
  store i8 0, ptr %at
  %length = load i64, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %length
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; __attribute__((cold))
define void @cold(ptr %a, ptr %p, i64 %n) cold {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, ptr %a, i64 %i
  store i8 0, ptr %at
  %length = load i64, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %length
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; #pragma clang loop vectorize(disable)
define void @pragma(ptr %a, ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, ptr %a, i64 %i
  store i8 0, ptr %at
  %length = load i64, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %length
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; The fallback of a guard.
define void @original(ptr %a, ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, ptr %a, i64 %i
  store i8 0, ptr %at
  %length = load i64, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %length
  br i1 %more, label %loop, label %exit, !llvm.loop !2
exit:
  ret void
}

; A loop that a nest pass built.
define void @fast(ptr %a, ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, ptr %a, i64 %i
  store i8 0, ptr %at
  %length = load i64, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %length
  br i1 %more, label %loop, label %exit, !llvm.loop !4
exit:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.vectorize.width", i32 1}
!2 = distinct !{!2, !3}
!3 = !{!"weft.original"}
!4 = distinct !{!4, !5}
!5 = !{!"weft.fast"}
