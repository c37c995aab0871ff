; for (i = first, j = first + n; i != j; i++) *a = i;
; The rest of the loop ends on its own counter if that is safe, and else on a new one.

; DEFINE: %{peel} = %weft_opt -passes='weft-peel<last=1>' -pass-remarks-missed=weft -S 2>&1 | FileCheck %s
; RUN: cat %s | %{peel} --check-prefix=OWN

; By steps of two, i may take a value twice before it catches up with j.
; RUN: sed 's/add i8 %i, 1/add i8 %i, 2/; s/add i8 %j, 0/add i8 %j, 1/' %s | %{peel} --check-prefix=NEW

; A division is not repeated before the loop, for the counter's last value or for the count.
; RUN: sed 's/first = add/first = udiv/' %s | %{peel} --check-prefix=NEW
; RUN: sed 's/n = add/n = udiv/' %s | %{peel} --check-prefix=UNCOUNTED

; OWN: %peel.test = icmp ne i8 %i.next,
; NEW: %peel.test = icmp ne i8 %peel.index,
; UNCOUNTED: (unknown-trip-count)
define void @f(ptr %a, i8 %x, i8 %y, i8 %z) {
entry:
  %first = add i8 %x, %y
  %n = add i8 %z, %y
  %end = add i8 %first, %n
  br label %loop
loop:
  %i = phi i8 [ %first, %entry ], [ %i.next, %loop ]
  %j = phi i8 [ %end, %entry ], [ %j.next, %loop ]
  store i8 %i, ptr %a
  %i.next = add i8 %i, 1
  %j.next = add i8 %j, 0
  %more = icmp ne i8 %i.next, %j.next
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
