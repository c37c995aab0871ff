; An access before the loop vouches for nothing that may be poison.
; RUN: %weft_opt -passes='weft-licm<pipeline>' -weft-force -S %s | FileCheck %s
; RUN: %weft_opt -passes='weft-licm<no-version>' -S %s | FileCheck %s --check-prefix=HOIST

; early = is_flag ? *p : 0, speculated; for (i = 0; i < *p; i++) a[i] = 0
; CHECK-LABEL: @speculated(
; CHECK: %early = load i64, ptr %p, align 8, !range
; CHECK-NEXT: load i64, ptr %p, align 8{{$}}
; CHECK: weft.check:
define i64 @speculated(ptr %a, ptr %p, i1 %is.flag) {
entry:
  %early = load i64, ptr %p, align 8, !range !{i64 0, i64 2}
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, ptr %a, i64 %i
  store i8 0, ptr %at
  %length = load i64, ptr %p, align 8
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %length
  br i1 %more, label %loop, label %exit
exit:
  %result = select i1 %is.flag, i64 %early, i64 0
  ret i64 %result
}

; The store may have changed what was read before it.
; CHECK-LABEL: @overwritten(
; CHECK: store i64 %old, ptr %a
; CHECK-NEXT: load i64, ptr %p
; CHECK: weft.check:
define void @overwritten(ptr %a, ptr %p) {
entry:
  %old = load i64, ptr %p
  store i64 %old, ptr %a
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, ptr %a, i64 %i
  store i8 0, ptr %at
  %length = load i64, ptr %p
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %length
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; p[8] = 0; for (...) if (a[i] == 7) a[i] = *(p + 4 + 4)
; CHECK-LABEL: @direct(
; CHECK: weft.check:
define void @direct(ptr %a, ptr %p) {
entry:
  %field = getelementptr inbounds i8, ptr %p, i64 8
  %half = getelementptr inbounds i8, ptr %p, i64 4
  %same = getelementptr inbounds i8, ptr %half, i64 4
  store i8 0, ptr %field
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i8, ptr %a, i64 %i
  %old = load i8, ptr %at
  %found = icmp eq i8 %old, 7
  br i1 %found, label %then, label %latch
then:
  %new = load i8, ptr %same
  store i8 %new, ptr %at
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; p[8] = 0; for (...) if (a[i] == 7) a[i] = *(p + 64 - 56), where p + 64 may
; lie outside the object if no a[i] is 7.
; CHECK-LABEL: @detour(
; CHECK-NOT: weft.check
define void @detour(ptr %a, ptr %p) {
entry:
  %field = getelementptr inbounds i8, ptr %p, i64 8
  %far = getelementptr inbounds i8, ptr %p, i64 64
  %same = getelementptr inbounds i8, ptr %far, i64 -56
  store i8 0, ptr %field
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i8, ptr %a, i64 %i
  %old = load i8, ptr %at
  %found = icmp eq i8 %old, 7
  br i1 %found, label %then, label %latch
then:
  %new = load i8, ptr %same
  store i8 %new, ptr %at
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The same, with p + 64 kept in memory. Only that pointer may be read early.
; CHECK-LABEL: @detour_through_memory(
; CHECK: then.fast:
; CHECK-NEXT: %new.fast = load
define void @detour_through_memory(ptr %a, ptr %p, ptr %end) {
entry:
  %field = getelementptr inbounds i8, ptr %p, i64 8
  %far = getelementptr inbounds i8, ptr %p, i64 64
  store i8 0, ptr %field
  store ptr %far, ptr %end
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i8, ptr %a, i64 %i
  %old = load i8, ptr %at
  %reloaded = load ptr, ptr %end
  %same = getelementptr inbounds i8, ptr %reloaded, i64 -56
  %found = icmp eq i8 %old, 7
  br i1 %found, label %then, label %latch
then:
  %new = load i8, ptr %same
  store i8 %new, ptr %at
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The same with a restrict a, where the load could simply be hoisted.
; CHECK-LABEL: @detour_apart(
; HOIST-LABEL: @detour_apart(
; HOIST: then:
; HOIST-NEXT: %new = load
define void @detour_apart(ptr noalias %a, ptr %p) {
entry:
  %field = getelementptr inbounds i8, ptr %p, i64 8
  %far = getelementptr inbounds i8, ptr %p, i64 64
  %same = getelementptr inbounds i8, ptr %far, i64 -56
  store i8 0, ptr %field
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i8, ptr %a, i64 %i
  %old = load i8, ptr %at
  %found = icmp eq i8 %old, 7
  br i1 %found, label %then, label %latch
then:
  %new = load i8, ptr %same
  store i8 %new, ptr %at
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
