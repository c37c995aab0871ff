; for (j = 0; more(); j++) { for (k = 0; more(); k++); for (i = first; i != 1000; i++) use(i / w); }
; Rows may start at the outer index, but not at its square or where an earlier loop ended.

; DEFINE: %{ivsr} = %weft_opt -passes=weft-ivsr -weft-force -pass-remarks=weft -disable-output 2>&1 | FileCheck %s
; RUN: cat %s | %{ivsr} --check-prefix=ROWS
; RUN: sed 's/first = add i32 %j, 1/first = mul i32 %j, %j/' %s | %{ivsr}
; RUN: sed 's/first = add i32 %j, 1/first = add i32 %k, 1/' %s | %{ivsr}

target triple = "x86_64-unknown-linux-gnu"
target datalayout = "e-i64:64-n8:16:32:64"

; ROWS: split the loop into rows and columns
; CHECK-NOT: rows and columns
; CHECK: remark:
; CHECK-NOT: rows and columns
define void @f(i32 %w) {
entry:
  br label %outer
outer:
  %j = phi i32 [ 0, %entry ], [ %j.next, %after ]
  br label %search
search:
  %k = phi i32 [ 0, %outer ], [ %k.next, %search ]
  %k.next = add i32 %k, 1
  %goes.on = call i1 @more()
  br i1 %goes.on, label %search, label %before
before:
  %first = add i32 %j, 1
  br label %loop
loop:
  %i = phi i32 [ %first, %before ], [ %next, %loop ]
  %q = udiv i32 %i, %w
  call void @use(i32 %q)
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, 1000
  br i1 %more, label %loop, label %after
after:
  %j.next = add i32 %j, 1
  %again = call i1 @more()
  br i1 %again, label %outer, label %exit
exit:
  ret void
}

declare i1 @more()
declare void @use(i32) nounwind willreturn
