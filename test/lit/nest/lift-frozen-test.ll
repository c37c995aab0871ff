; Where a test is poison, its freeze may be either value, but one and the same for all its uses.
; DEFINE: %{model} = %lift -passes='print<weft-nest>' -disable-output 2>&1 | FileCheck %s

; The branch is the only use, so it may go as the test on the index says.
; RUN: cat %s | %{model} --check-prefix=ALONE
; ALONE: do a0[i0] = $0 where 0 <= i0 <= 49

; The branch must agree with the stored value, also from 70 on, where the sum is poison.
; RUN: sed 's/;USE//' %s | %{model} --check-prefix=SHARED
; SHARED: do a1[i0] = {{.*}} if {{.*}} where 0 <= i0 <= 99

define void @f(ptr noalias %a, ptr noalias %b) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i64, ptr %a, i64 %i
  %flag = getelementptr i8, ptr %b, i64 %i
  %sum = add nuw i64 %i, -70
  %test = icmp slt i64 %sum, -20
  %frozen = freeze i1 %test
  ;USE store i1 %frozen, ptr %flag
  br i1 %frozen, label %then, label %latch
then:
  store i64 1, ptr %at
  br label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp slt i64 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
