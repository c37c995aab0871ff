; Which values get a statement of their own. Each run puts some into a plain loop.
; DEFINE: %{model} = %weft_opt -passes='print<weft-nest>' -disable-output 2>&1 | FileCheck %s

; Two copies of a freeze need not agree, so all its users read one scalar.
; RUN: sed 's/;BODY/%any = freeze i64 %x %u = add i64 %any, 1 %v = sub i64 %any, 2 store i64 %u, ptr %a.i store i64 %v, ptr %b.i/' %s \
; RUN:   | %{model} --check-prefix=SHARED
; SHARED:      do [[ANY:s[0-9]+]] = op(
; SHARED-NEXT: do {{.*}} = add([[ANY]],
; SHARED-NEXT: do {{.*}} = sub([[ANY]],

; So does a user behind the loop.
; RUN: sed 's/;BODY/%any = freeze i64 %x %u = add i64 %any, 1 store i64 %u, ptr %a.i/; s/ret i64 0/ret i64 %any/' %s \
; RUN:   | %{model} --check-prefix=AFTER
; AFTER:     do [[ANY:s[0-9]+]] = op(
; AFTER-DAG: do {{s[0-9]+}} = [[ANY]] where
; AFTER-DAG: do {{.*}} = add([[ANY]],

; The last value of a loop is computed in it, and takes one scalar rather than one for each operand.
; RUN: sed 's/;BODY/%y = load i64, ptr %a.i %u = mul i64 %x, %y store i64 0, ptr %b.i/; s/ret i64 0/ret i64 %u/' %s \
; RUN:   | %{model} --check-prefix=LAST
; LAST: do s{{[0-9]+}} = mul(a
; LAST: end

; A branch becomes a choice within one statement unless a side needs a statement itself.
; DEFINE: %{side} = sed 's/;BODY/%c.x = icmp sgt i64 %x, 0 br i1 %c.x, label %arm, label %join arm: %y = SIDE br label %join join: %e = phi i64 [ %y, %arm ], [ 1, %loop ] store i64 %e, ptr %b.i/' %s
; RUN: %{side} | sed 's/SIDE/udiv i64 5, %x/' | %{model} --check-prefix=CHOICE
; RUN: %{side} | sed 's/SIDE/freeze i64 %x/' | %{model} --check-prefix=BRANCH
; RUN: %{side} | sed 's/SIDE/load i64, ptr %a.i/' | %{model} --check-prefix=BRANCH
; CHOICE: do a{{.*}} = choose(
; BRANCH: do a{{.*}}[i0] = s{{[0-9]+}} where

; A lane is an element of memory only if the vector has that lane, and is in memory.
; DEFINE: %{lane} = sed 's/;BODY/%both = load <2 x float>, ptr %a.i %f = extractelement <2 x float> %both, i64 LANE store float %f, ptr %b.i/' %s
; RUN: %{lane} | sed 's/LANE/1/' | %{model} --check-prefix=INSIDE
; RUN: %{lane} | sed 's/LANE/2/' | %{model} --check-prefix=OUTSIDE
; INSIDE:  = a{{[0-9]+}}[2*i0 + 1] where
; OUTSIDE: = op(a{{[0-9]+}}[2*i0]:8,
; RUN: sed 's/;PHI/%one = phi <1 x float> [ zeroinitializer, %entry ], [ %grown, %latch ]/; s/;BODY/%grown = fadd <1 x float> %one, <float 1.0> %f = extractelement <1 x float> %one, i64 0 store float %f, ptr %b.i/' %s \
; RUN:   | %{model} --check-prefix=CARRIED
; CARRIED: do a{{.*}} = op(s{{[0-9]+}},

define i64 @f(ptr noalias %a, ptr noalias %b, ptr noalias %c) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  ;PHI
  %a.i = getelementptr i64, ptr %a, i64 %i
  %b.i = getelementptr i64, ptr %b, i64 %i
  %c.i = getelementptr i64, ptr %c, i64 %i
  %x = load i64, ptr %c.i
  ;BODY
  br label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp slt i64 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret i64 0
}
