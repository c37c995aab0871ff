; The second loop ends in the block in front of it. That cycle has two ways in, so it is no loop.
; DEFINE: %{model} = %lift -passes='print<weft-nest>' -disable-output 2>&1 | FileCheck %s

; RUN: sed -e 's/%loop.j, label %between$/%loop.j, label %exit/' -e 's/, \[ %round.next, %loop.j \]//' %s \
; RUN:   | %{model} --check-prefix=ONE
; ONE: nest in f
; ONE-NOT: nest in
; ONE: for i1

; RUN: cat %s | %{model} --check-prefix=TWO
; TWO: nest in f
; TWO-NOT: for i1
; TWO: nest in f

define void @f(ptr %a, i64 %n) {
entry:
  br label %loop.i
loop.i:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop.i ]
  %a.i = getelementptr i64, ptr %a, i64 %i
  store i64 1, ptr %a.i
  %i.next = add i64 %i, 1
  %i.more = icmp slt i64 %i.next, %n
  br i1 %i.more, label %loop.i, label %fork
fork:
  br i1 true, label %between, label %ahead
between:
  %round = phi i64 [ 0, %fork ], [ %round.next, %loop.j ]
  %again = icmp slt i64 %round, 3
  br i1 %again, label %ahead, label %exit
ahead:
  %gain = phi i64 [ 9, %fork ], [ %round, %between ]
  %round.next = add i64 %gain, 1
  br label %loop.j
loop.j:
  %j = phi i64 [ 0, %ahead ], [ %j.next, %loop.j ]
  %a.j = getelementptr i64, ptr %a, i64 %j
  %old = load i64, ptr %a.j
  %new = add i64 %old, %round.next
  store i64 %new, ptr %a.j
  %j.next = add i64 %j, 1
  %j.more = icmp slt i64 %j.next, %n
  br i1 %j.more, label %loop.j, label %between
exit:
  ret void
}
