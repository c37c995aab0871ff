; A subscript that goes up by a reloaded step is affine only if it has one start.
; DEFINE: %{nest} = %lift -passes=weft-nest -disable-output 2>&1 | FileCheck %s

; RUN: sed -e 's/br i1 %early, label %inner,/br/' -e 's/\[ [0-9], %outer \], //' %s | %{nest} --check-prefix=ONE
; RUN: cat %s | %{nest} --check-prefix=TWO
; ONE-NOT: left as
; ONE: rebuilt
; TWO-NOT: rebuilt
; TWO: (subscript-not-affine)

define void @f(ptr %a, ptr %cell) {
entry:
  br label %outer
outer:
  %j = phi i64 [ 0, %entry ], [ %j.next, %latch ]
  %early = icmp slt i64 %j, 50
  br i1 %early, label %inner, label %late
late:
  br label %inner
inner:
  %i = phi i64 [ 0, %outer ], [ %i.next, %inner ], [ 0, %late ]
  %position = phi i64 [ 3, %outer ], [ %position.next, %inner ], [ 5, %late ]
  %step = load i64, ptr %cell
  %at = getelementptr i64, ptr %a, i64 %position
  store i64 %j, ptr %at
  %position.next = add i64 %position, %step
  %i.next = add i64 %i, 1
  %i.more = icmp slt i64 %i.next, 100
  br i1 %i.more, label %inner, label %latch
latch:
  %j.next = add i64 %j, 1
  %j.more = icmp slt i64 %j.next, 100
  br i1 %j.more, label %outer, label %exit
exit:
  ret void
}
