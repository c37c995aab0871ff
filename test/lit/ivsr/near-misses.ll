; Divisions and variables that look like those that weft-ivsr replaces, in loops without a count.
; RUN: %weft_opt -passes=weft-ivsr -weft-force -S %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"
target datalayout = "e-i64:64-n8:16:32:64"

declare void @use(...) nounwind willreturn
declare i1 @again() nounwind willreturn

; Another divisor, another sign and another index each need counters of their own.
; CHECK-LABEL: @groups(
; CHECK-COUNT-4: %carry{{.*}} = icmp
define void @groups(i32 %w, i32 %h) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %j = phi i32 [ 0, %entry ], [ %j.next, %loop ]
  %a = udiv i32 %i, %w
  %b = udiv i32 %i, %h
  %c = sdiv i32 %i, %w
  %d = udiv i32 %j, %w
  %j.next = add nuw i32 %j, 3
  call void (...) @use(i32 %a, i32 %b, i32 %c, i32 %d)
  %next = add nuw nsw i32 %i, 1
  %below = icmp ne i32 %next, %j.next
  %goes = call i1 @again()
  %more = and i1 %below, %goes
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @may_wrap(
; CHECK-NOT: %carry
; CHECK: ret void
define void @may_wrap(i32 %w) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %q = udiv i32 %i, %w
  call void (...) @use(i32 %q)
  %next = add i32 %i, 1
  %more = call i1 @again()
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @cut_index(
; CHECK-NOT: %carry
; CHECK: ret void
define void @cut_index(i16 %w) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %low = trunc i32 %i to i16
  %q = udiv i16 %low, %w
  call void (...) @use(i32 noundef %i, i16 %q)
  %next = add nuw i32 %i, 1
  %more = call i1 @again()
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @may_fall(
; CHECK-NOT: %carry
; CHECK: ret void
define void @may_fall(i32 %w, i32 %by) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %q = sdiv i32 %i, %w
  call void (...) @use(i32 noundef %q)
  %next = add nsw i32 %i, %by
  %more = call i1 @again()
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; Its start would be divided again, where the divisor may be zero.
; CHECK-LABEL: @start_is_quotient(
; CHECK-NOT: %carry
; CHECK: ret void
define void @start_is_quotient(i32 %w, i32 %x, i32 %y) {
entry:
  %first = udiv i32 %x, %y
  br label %loop
loop:
  %i = phi i32 [ %first, %entry ], [ %next, %loop ]
  %q = udiv i32 %i, %w
  call void (...) @use(i32 noundef %q)
  %next = add nuw i32 %i, 1
  %more = call i1 @again()
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @step_is_quotient(
; CHECK-NOT: %carry
; CHECK: ret void
define void @step_is_quotient(i32 %w, i32 %x, i32 %y) {
entry:
  %by = udiv i32 %x, %y
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %q = udiv i32 %i, %w
  call void (...) @use(i32 noundef %q)
  %next = add nuw i32 %i, %by
  %more = call i1 @again()
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @divisor_is_quotient(
; CHECK: loop:
; CHECK: %w = udiv i32 %x, %y
; CHECK-NEXT: %q = udiv i32 %i, %w
define void @divisor_is_quotient(i32 %x, i32 %y) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %w = udiv i32 %x, %y
  %q = udiv i32 %i, %w
  call void (...) @use(i32 %q)
  %next = add nuw i32 %i, 1
  %more = call i1 @again()
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The multiplier uses its dividend more than once.
; CHECK-LABEL: @frozen_dividend(
; CHECK: freeze i32 %x
define void @frozen_dividend(i32 %w, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = load i32, ptr %p
  %q = udiv i32 %x, %w
  call void (...) @use(i32 %q)
  %next = add nuw i32 %i, 1
  %more = call i1 @again()
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @floats(
; CHECK-NOT: div.exact
; CHECK: %a = fdiv
; CHECK: %c = fdiv arcp
; CHECK: fmul double %v, 5.0
define void @floats(double %d) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %v = uitofp i32 %i to double
  %a = fdiv double %v, 0x0008000000000000
  %c = fdiv arcp double %v, %d
  %b = fdiv contract double %v, 2.0
  call void (...) @use(double %a, double %b, double %c)
  %next = add nuw i32 %i, 1
  %more = call i1 @again()
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; Neither is known to be a power of two with a normal reciprocal, and the loop cannot be copied.
; CHECK-LABEL: @converted_divisors(
; CHECK-NOT: fmul
; CHECK: ret void
define void @converted_divisors(i32 %count, i128 %bits) {
entry:
  %any = uitofp i32 %count to float
  %power = shl i128 1, %bits
  %huge = uitofp i128 %power to float
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %v = uitofp i32 %i to float
  %a = fdiv float %v, %any
  %b = fdiv float %v, %huge
  call void (...) @use(float %a, float %b) noduplicate
  %next = add nuw i32 %i, 1
  %more = call i1 @again()
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @strict(
; CHECK: %a = fdiv
define void @strict(double %v) strictfp {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %a = fdiv double %v, 2.0
  call void (...) @use(double %a)
  %next = add nuw i32 %i, 1
  %more = call i1 @again()
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The start of the first variable is poison where that of the second is not.
; CHECK-LABEL: @other_start(
; CHECK: %first = add i32 %x, 1
; CHECK: @use(i32 %i, i32 %i)
define void @other_start(i32 %x) {
entry:
  %first = add nsw i32 %x, 1
  %same = add i32 %x, 1
  br label %loop
loop:
  %i = phi i32 [ %first, %entry ], [ %next, %loop ]
  %j = phi i32 [ %same, %entry ], [ %j.next, %loop ]
  call void (...) @use(i32 %i, i32 %j)
  %j.next = add i32 %j, 1
  %next = add i32 %i, 1
  %more = call i1 @again()
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @other_step(
; CHECK: %by = add i32 %x, 1
; CHECK: @use(i32 %i, i32 %i)
define void @other_step(i32 %x) {
entry:
  %by = add nsw i32 %x, 1
  %same = add i32 %x, 1
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %j = phi i32 [ 0, %entry ], [ %j.next, %loop ]
  call void (...) @use(i32 %i, i32 %j)
  %j.next = add i32 %j, %same
  %next = add i32 %i, %by
  %more = call i1 @again()
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; No flag could be dropped to make the first start as defined as the second.
; CHECK-LABEL: @start_needs_more(
; CHECK: @use(i32 %i, i32 %j)
define void @start_needs_more(i32 %x, i32 %y) {
entry:
  %sum = add i32 %x, %y
  %first = sub i32 %sum, %y
  br label %loop
loop:
  %i = phi i32 [ %first, %entry ], [ %next, %loop ]
  %j = phi i32 [ %x, %entry ], [ %j.next, %loop ]
  call void (...) @use(i32 %i, i32 %j)
  %j.next = add i32 %j, 1
  %next = add i32 %i, 1
  %more = call i1 @again()
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @earlier_increment(
; CHECK: %next = add i32 %i, 1
; CHECK-NEXT: @use(i32 %i, i32 %next)
define void @earlier_increment() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %j = phi i32 [ 0, %entry ], [ %j.next, %loop ]
  %j.next = add i32 %j, 1
  call void (...) @use(i32 %i, i32 %j.next)
  %next = add i32 %i, 1
  %more = call i1 @again()
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @both_sides(
; CHECK: left:
; CHECK: mul i64
; CHECK: right:
; CHECK: mul i64
define void @both_sides(i32 %w, ptr %p) {
entry:
  br label %loop
loop:
  %x = load i32, ptr %p
  %side = call i1 @again()
  br i1 %side, label %left, label %right
left:
  %q = udiv i32 %x, %w
  br label %latch
right:
  %r = urem i32 %x, %w
  br label %latch
latch:
  %v = phi i32 [ %q, %left ], [ %r, %right ]
  call void (...) @use(i32 %v)
  %more = call i1 @again()
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The outer loop changes the divisor.
; CHECK-LABEL: @divisor_of_a_row(
; CHECK: outer:
; CHECK: %div.multiplier
; CHECK: loop:
define void @divisor_of_a_row(ptr %p) {
entry:
  br label %outer
outer:
  %w = load i32, ptr %p
  br label %loop
loop:
  %x = load volatile i32, ptr %p
  %q = udiv i32 %x, %w
  call void (...) @use(i32 %q)
  %more = call i1 @again()
  br i1 %more, label %loop, label %latch
latch:
  %rows = call i1 @again()
  br i1 %rows, label %outer, label %exit
exit:
  ret void
}

; The loop comes to branch on p, whose start may be poison.
; CHECK-LABEL: @exit_on_pointer(
; CHECK: %p = phi ptr [ %first.fr, %entry ]
; CHECK: %exit.test
define void @exit_on_pointer(ptr %first, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = phi ptr [ %first, %entry ], [ %p.next, %loop ]
  call void (...) @use(ptr %p)
  %p.next = getelementptr i8, ptr %p, i64 1
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
