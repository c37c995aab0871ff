; What is used only after the loop is computed there.
; RUN: %weft_opt -passes='weft-licm<no-version>,verify<domtree>,verify<loops>' -S %s \
; RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>%t | FileCheck %s
; RUN: FileCheck %s --check-prefix=REMARK < %t

; v = i * i + 1
; CHECK-LABEL: @expression(
; CHECK: exit:
; CHECK-NEXT: %square.last = mul i64 %i, %i
; CHECK-NEXT: %v.last = add nsw i64 %square.last, 1
; CHECK-NEXT: ret i64 %v.last
; REMARK: moved a computation after the loop
define i64 @expression(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %square = mul i64 %i, %i
  %v = add nsw i64 %square, 1
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  %out = phi i64 [ %v, %loop ]
  ret i64 %out
}

; a[i] = v = i
; CHECK-LABEL: @also_used_inside(
; CHECK: %v = trunc
; CHECK: exit:
; CHECK-NEXT: ret i32 %v
define i32 @also_used_inside(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = trunc i64 %i to i32
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 %v, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i32 %v
}

; a[i] = 0; v = *p
; CHECK-LABEL: @last_read(
; CHECK: exit:
; CHECK-NEXT: load i32, ptr %p
define i32 @last_read(ptr %a, ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 0, ptr %at
  %v = load i32, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i32 %v
}

; v = *p; a[i] = 0
; CHECK-LABEL: @store_follows(
; CHECK: loop:
; CHECK: %v = load
; CHECK: exit:
; REMARK: (store-may-alias)
define i32 @store_follows(ptr %a, ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load i32, ptr %p
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 0, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i32 %v
}

; v = i * i; if (i == 99) return v
; CHECK-LABEL: @two_exits(
; CHECK-NOT: mul
; CHECK: exit:
; CHECK-NEXT: mul
; CHECK: early:
; CHECK-NEXT: mul
define i64 @two_exits(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %v = mul i64 %i, %i
  %stop = icmp eq i64 %i, 99
  br i1 %stop, label %early, label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i64 %v
early:
  ret i64 %v
}
