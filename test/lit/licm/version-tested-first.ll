; for (i = 0; i < *length; i++) a[i] = *from;
; The guard may read *from only once it knows that the body will run.

; DEFINE: %{licm} = %weft_opt -passes='weft-licm<pipeline>' -weft-force -S | FileCheck %s
; RUN: cat %s | %{licm} --check-prefix=EARLY

; A store before the test may set the length to zero.
; RUN: sed 's/;HEAD/store i8 0, ptr %at/' %s | %{licm}

; The first test depends on data, and only a later one gives a bound.
; RUN: sed 's/br i1 %more/br i1 %is.set/; s/;BODY/br i1 %more, label %on, label %exit on:/' %s | %{licm}

; EARLY: weft.check:
; EARLY: load i8, ptr %from
; EARLY: br i1 {{.*}}label %loop
; CHECK: define void @f
; CHECK-NOT: load i8, ptr %from
; CHECK: {{^loop(.fast)?:}}
define void @f(ptr %a, ptr %length, ptr %from) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i8, ptr %a, i64 %i
  ;HEAD
  %old = load i8, ptr %at
  %is.set = icmp ne i8 %old, 0
  %bound = load i64, ptr %length
  %more = icmp ult i64 %i, %bound
  br i1 %more, label %body, label %exit
body:
  %v = load i8, ptr %from
  ;BODY
  store i8 %v, ptr %at
  br label %latch
latch:
  %next = add i64 %i, 1
  br label %loop
exit:
  ret void
}
