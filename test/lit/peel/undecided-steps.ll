; Tests that stay in the loop, in forms that C does not give.
; RUN: %weft_opt -passes='weft-peel<first=1>' -pass-remarks=weft -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --check-prefixes=CHECK,FIRST --implicit-check-not=frees
; RUN: %weft_opt -passes='weft-peel<last=1>' -pass-remarks=weft -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=frees

declare void @use(i1)

; FIRST: frees the rest of 1 test
define void @falls(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 10, %entry ], [ %next, %loop ]
  %high = icmp sgt i8 %i, 9
  call void @use(i1 %high)
  %next = add nsw i8 %i, -1
  %more = icmp sgt i8 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK: peeled the

; The step looks like -56, but the index rises from 10 to 210.
define void @rises_by_more_than_half(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 10, %entry ], [ %next, %loop ]
  %high = icmp ugt i8 %i, 9
  call void @use(i1 %high)
  %next = add nuw i8 %i, 200
  %more = load volatile i1, ptr %p
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; In one bit, a step of 1 is also one of -1.
define void @toggles() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %odd = trunc i32 %i to i1
  %even = icmp ult i1 %odd, true
  call void @use(i1 %even)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 2
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; Peeling the first iterations does not replace an exit test.
define void @also_ends_the_loop(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %first = icmp eq i32 %i, 0
  call void @use(i1 %first)
  %next = add nsw i32 %i, 1
  %stops = load volatile i1, ptr %p
  br i1 %stops, label %exit, label %latch
latch:
  br i1 %first, label %loop, label %exit
exit:
  ret void
}
