; for (i = first; i != n; i++) use(i / w);
; Each run changes one thing, after which the loop cannot be copied or cut into rows.

; DEFINE: %{ivsr} = %weft_opt -passes=weft-ivsr -weft-force -S | FileCheck %s
; RUN: cat %s | %{ivsr} --check-prefix=ROWS
; RUN: sed 's/add i32 %i, 1/add i32 %i, 2/' %s | %{ivsr}
; RUN: sed 's/br label %latch ;EXIT/%far = icmp eq i32 %i, 99 br i1 %far, label %exit, label %latch/' %s | %{ivsr}
; RUN: sed 's/br i1 %more, .*/switch i32 %next, label %loop [ i32 999, label %exit ]/' %s | %{ivsr}
; RUN: sed 's/first = add/first = udiv/' %s | %{ivsr}
; RUN: sed 's/;BODY/call void @use(i32 0) noduplicate/' %s | %{ivsr}
; RUN: sed 's/;BODY/call void asm "", ""()/' %s | %{ivsr}
; RUN: sed 's/;BODY/call token @llvm.coro.save(ptr null)/' %s | %{ivsr}
; RUN: sed 's/;END/@label = global ptr blockaddress(@f, %latch)/' %s | %{ivsr}
; RUN: sed 's/br label %latch ;EXIT/indirectbr ptr null, [label %latch]/' %s | %{ivsr}

; The count is known, but the first index may trap.
; DEFINE: %{counted} = sed 's/%more = icmp ne i32 %next, 1000/%done = sub i32 %next, %first %more = icmp ne i32 %done, 1000/' %s
; RUN: %{counted} | %{ivsr} --check-prefix=ROWS
; RUN: %{counted} | sed 's/first = add/first = udiv/' | %{ivsr}
; RUN: %{counted} | sed 's/first = add i32 %x, %y/first = udiv i32 %x, 0/' | %{ivsr}

target triple = "x86_64-unknown-linux-gnu"
target datalayout = "e-i64:64-n8:16:32:64"

; ROWS: row.end:
; CHECK: define void @f
; CHECK-NOT: row.end:
define void @f(i32 %x, i32 %y, i32 %w) {
entry:
  %first = add i32 %x, %y
  br label %loop
loop:
  %i = phi i32 [ %first, %entry ], [ %next, %latch ]
  %q = udiv i32 %i, %w
  call void @use(i32 %q)
  ;BODY
  br label %latch ;EXIT
latch:
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, 1000
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

declare void @use(i32) nounwind willreturn
;END
