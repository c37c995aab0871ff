; Values that look fixed during a loop, or equal to one in front of it, and are not.

; RUN: %weft_opt -weft-round-trip -passes=weft-nest -S %s | FileCheck %s
; RUN: %weft_opt -weft-force -passes=weft-fuse -S %s | FileCheck %s --check-prefix=FUSED

; The function reads memory that has changed since the first call.
; CHECK-LABEL: define void @called_again
; CHECK:       weft.fast:
; CHECK:       call i64 @peek
; CHECK:       weft.done:
define void @called_again(ptr noalias %a, ptr %cell) {
entry:
  %old = call i64 @peek(ptr %cell)
  store i64 1, ptr %cell
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %new = call i64 @peek(ptr %cell)
  %change = sub i64 %new, %old
  %at = getelementptr i64, ptr %a, i64 %i
  store i64 %change, ptr %at
  %next = add i64 %i, 1
  %more = icmp slt i64 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The equal sum is on a path that skips the first loop, and with it the guard.
; FUSED-LABEL: define void @equal_on_bypass
; FUSED:       weft.fast:
; FUSED:       [[SUM:%[0-9]+]] = add i64 %n, %m
; FUSED:       store i64 [[SUM]],
; FUSED:       between:
define void @equal_on_bypass(ptr %a, i64 %n, i64 %m, i1 %skips) {
entry:
  br i1 %skips, label %bypass, label %first
bypass:
  %early = add i64 %n, %m
  br label %between
first:
  %i = phi i64 [ 0, %entry ], [ %i.next, %first ]
  %sum = add i64 %n, %m
  %a.i = getelementptr i64, ptr %a, i64 %i
  store i64 %sum, ptr %a.i
  %i.next = add i64 %i, 1
  %i.more = icmp slt i64 %i.next, 100
  br i1 %i.more, label %first, label %between
between:
  %fill = phi i64 [ %early, %bypass ], [ 1, %first ]
  br label %second
second:
  %j = phi i64 [ 0, %between ], [ %j.next, %second ]
  %a.j = getelementptr i64, ptr %a, i64 %j
  store i64 %fill, ptr %a.j
  %j.next = add i64 %j, 1
  %j.more = icmp slt i64 %j.next, 50
  br i1 %j.more, label %second, label %exit
exit:
  ret void
}

; The end of this chain is zero for more rounds than the search for invariants takes.
; CHECK-LABEL: define void @long_delay
; CHECK:       weft.fast:
; CHECK-NOT:   store i64 0,
; CHECK:       weft.done:
define void @long_delay(ptr noalias %a, ptr noalias %b) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v14 = phi i64 [ 0, %entry ], [ %v13, %loop ]
  %v13 = phi i64 [ 0, %entry ], [ %v12, %loop ]
  %v12 = phi i64 [ 0, %entry ], [ %v11, %loop ]
  %v11 = phi i64 [ 0, %entry ], [ %v10, %loop ]
  %v10 = phi i64 [ 0, %entry ], [ %v9, %loop ]
  %v9 = phi i64 [ 0, %entry ], [ %v8, %loop ]
  %v8 = phi i64 [ 0, %entry ], [ %v7, %loop ]
  %v7 = phi i64 [ 0, %entry ], [ %v6, %loop ]
  %v6 = phi i64 [ 0, %entry ], [ %v5, %loop ]
  %v5 = phi i64 [ 0, %entry ], [ %v4, %loop ]
  %v4 = phi i64 [ 0, %entry ], [ %v3, %loop ]
  %v3 = phi i64 [ 0, %entry ], [ %v2, %loop ]
  %v2 = phi i64 [ 0, %entry ], [ %v1, %loop ]
  %v1 = phi i64 [ 0, %entry ], [ %x, %loop ]
  %from = getelementptr i64, ptr %b, i64 %i
  %x = load i64, ptr %from
  %to = getelementptr i64, ptr %a, i64 %i
  store i64 %v14, ptr %to
  %next = add i64 %i, 1
  %more = icmp slt i64 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

declare i64 @peek(ptr) memory(argmem: read) nocallback speculatable nounwind willreturn
