; for (k = 0; more(); k++); for (i = 0; i < n; i++) a[first + i * step] = *from;
; The index of an earlier loop has no value that a guard could compute.

; DEFINE: %{licm} = %weft_opt -passes='weft-licm<pipeline>' -weft-force -S | FileCheck %s
; RUN: cat %s | %{licm} --check-prefix=COPIED
; RUN: sed 's/%offset, %first/%offset, %k/' %s | %{licm}
; RUN: sed 's/mul i64 %i, %gap/mul i64 %i, %k/' %s | %{licm}
; RUN: sed 's/%next, %n/%next, %k/' %s | %{licm}

; COPIED: weft.check
; CHECK: define void @f
; CHECK-NOT: weft.check
define void @f(ptr %a, ptr %from, i64 %first, i64 %gap, i64 %n) {
entry:
  br label %search
search:
  %k = phi i64 [ 0, %entry ], [ %k.next, %search ]
  %k.next = add i64 %k, 1
  %again = call i1 @more()
  br i1 %again, label %search, label %found
found:
  br label %loop
loop:
  %i = phi i64 [ 0, %found ], [ %next, %loop ]
  %v = load i8, ptr %from
  %offset = mul i64 %i, %gap
  %index = add i64 %offset, %first
  %at = getelementptr i8, ptr %a, i64 %index
  store i8 %v, ptr %at
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

declare i1 @more()
