; A call that stands in for another promises no more than that one did.
; RUN: %weft_opt -passes=weft-cse -S %s | FileCheck %s

declare double @step(double) memory(none) nounwind willreturn
declare void @use(...)

; a = b = start; do { a = step(a), taken to be no NaN; b = step(b); } while (c);
; CHECK-LABEL: @recurrence(
; CHECK: %a.next = call double @step(double noundef %a)
; CHECK: @use(double %a, double %a)
define void @recurrence(double %start, i1 %c) {
entry:
  br label %loop
loop:
  %a = phi double [ %start, %entry ], [ %a.next, %loop ]
  %b = phi double [ %start, %entry ], [ %b.next, %loop ]
  %a.next = call nnan double @step(double noundef %a)
  %b.next = call double @step(double noundef %b)
  br i1 %c, label %loop, label %exit
exit:
  call void (...) @use(double %a, double %b)
  ret void
}

; max(a, b) and max(b, a), of which the second says nothing about a.
; CHECK-LABEL: @commuted(
; CHECK: @use(i32 %first, i32 %second)
define void @commuted(i32 %a, i32 %b) {
  %first = call i32 @llvm.umax(i32 range(i32 0, 9) %a, i32 range(i32 0, 9) %b)
  %second = call i32 @llvm.umax(i32 range(i32 0, 9) %b, i32 %a)
  call void (...) @use(i32 %first, i32 %second)
  ret void
}
