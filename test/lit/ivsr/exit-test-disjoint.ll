; Without its flag, a disjoint "or" would stop advancing and never end the loop.
; RUN: %weft_opt -passes=weft-ivsr -S %s | FileCheck %s

; CHECK: %done = icmp eq i32 %next, 100
; CHECK: br i1 %done

define void @disjoint(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %v = phi i32 [ 2, %entry ], [ %v.next, %loop ]
  store i32 %v, ptr %p
  %v.next = or disjoint i32 %v, 1
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, 100
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
