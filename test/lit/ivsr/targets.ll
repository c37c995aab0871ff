; The multiplier needs no library call, on any target where it is used.
;
; RUN: %weft_opt -mtriple=i686-unknown-linux-gnu -passes=weft-ivsr -S %s \
; RUN:   | FileCheck --check-prefix=NARROW %s
; RUN: %weft_opt -mtriple=riscv32-unknown-elf -passes=weft-ivsr -S %s \
; RUN:   | FileCheck --check-prefix=UNLISTED %s

; NARROW-NOT: udiv i64
; NARROW: store i32 %quotient
; NARROW: %q = udiv i64 %x, %d
; UNLISTED: %q = udiv i32 %x, %d

define void @word(ptr %a, i64 %n, i32 %d) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %at
  %q = udiv i32 %x, %d
  store i32 %q, ptr %at
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

define void @two_words(ptr %a, i64 %n, i64 %d) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %at = getelementptr inbounds i64, ptr %a, i64 %i
  %x = load i64, ptr %at
  %q = udiv i64 %x, %d
  store i64 %q, ptr %at
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
