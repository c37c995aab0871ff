; for (i = 0; i != n; i += 3) sum += next(i);  return sum;
; RUN: %weft_opt -passes='weft-peel<count=2>' -S %s | FileCheck %s --check-prefix=FIRST
; RUN: %weft_opt -passes='weft-peel<last=2>' -S %s | FileCheck %s --check-prefix=LAST
; RUN: %weft_opt -passes='weft-peel<first=1;last=1>' -pass-remarks=weft -disable-output %s 2>&1 | FileCheck %s --check-prefix=BOTH

; FIRST:      call i32 @next(i32 0)
; FIRST:      call i32 @next(i32 3)
; FIRST:      %i = phi i32 [ 6,

; The call may end the program before a poison bound is ever tested.
; LAST:       %peel.backedges = freeze
; LAST:       icmp ne i32 %peel.backedges, 0
; LAST:       icmp ne i32 %peel.backedges, 1
; LAST:       %peel.limit = sub nuw i32 %peel.backedges, 2
; LAST:       call i32 @next(i32 %i)
; LAST:       icmp eq i32 %peel.index, %peel.limit
; LAST-COUNT-2: call i32 @next(i32 %i.last
; LAST-NEXT:  [[SUM:%.*]] = add i32
; LAST-NEXT:  ret i32 [[SUM]]

; BOTH: peeled the first 1 and the last 1 of the loop's iterations{{$}}

declare i32 @next(i32)

define i32 @sum(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %sum.next, %loop ]
  %term = call i32 @next(i32 %i)
  %sum.next = add i32 %sum, %term
  %i.next = add i32 %i, 3
  %done = icmp eq i32 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret i32 %sum.next
}
