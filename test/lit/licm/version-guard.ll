; The parts of the guard in front of a version, and what it may take for granted.
; RUN: %weft_opt -passes='weft-licm<pipeline>' -weft-force -S %s | FileCheck %s

; What the guard reads may be stale, and what it computes from that may wrap.
; CHECK-LABEL: @frozen(
; CHECK: [[READ:%.*]] = load i64, ptr %p, align 4{{$}}
; CHECK-NEXT: [[FROZEN:%.*]] = freeze i64 [[READ]]
; CHECK-NEXT: = getelementptr i8, ptr %p, i64 [[FROZEN]]
; CHECK: freeze i64 %{{.*}}
; CHECK: weft.check:
define void @frozen(ptr %p, ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %start = load i64, ptr %p, !noundef !{}
  %second = getelementptr inbounds i8, ptr %p, i64 %start
  %first = load i64, ptr %second
  %row = getelementptr i8, ptr %a, i64 %first
  %at = getelementptr i8, ptr %row, i64 %i
  store i8 0, ptr %at
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @wide_step(
; CHECK: weft.check:
; CHECK: [[MOVED:%.*]] = add i64 %step{{.*}}, [[#LIMIT:]]
; CHECK-NEXT: [[SMALL:%.*]] = icmp ult i64 [[MOVED]], [[#LIMIT+LIMIT]]
; CHECK: and i1 {{.*}}[[SMALL]]
; CHECK: loop.fast:
define void @wide_step(ptr %p, ptr %a, i64 %step, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load i8, ptr %p
  %offset = mul i64 %i, %step
  %at = getelementptr i8, ptr %a, i64 %offset
  store i8 %v, ptr %at
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; a[(unsigned)(i + k)], beside a[i], whose test must not stand for it.
; CHECK-LABEL: @narrow_subscript(
; CHECK: weft.check:
; CHECK: %no.wrap = icmp
; CHECK: loop.fast:
define void @narrow_subscript(ptr %p, ptr %a, i32 %k, i64 %n) {
entry:
  %offset = zext i32 %k to i64
  %start = getelementptr i8, ptr %a, i64 %offset
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load i8, ptr %p
  %first = getelementptr i8, ptr %start, i64 %i
  store i8 %v, ptr %first
  %low = trunc i64 %i to i32
  %sum = add i32 %low, %k
  %wide = zext i32 %sum to i64
  %at = getelementptr i8, ptr %a, i64 %wide
  store i8 %v, ptr %at
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; One test covers the 1 byte at p and the 8 + 4 of the two stores.
; CHECK-LABEL: @neighbours(
; CHECK: weft.check:
; CHECK: [[REACH:%.*]] = add i64 %{{.*}}, 12
; CHECK-NEXT: %apart = icmp uge i64 %{{.*}}, [[REACH]]
define void @neighbours(ptr %p, ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load i8, ptr %p
  %at = getelementptr i8, ptr %a, i64 %i
  store i8 %v, ptr %at
  %ahead = getelementptr i8, ptr %at, i64 8
  store i32 0, ptr %ahead
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @other_steps(
; CHECK: weft.check:
; CHECK-COUNT-2: %apart{{.*}} = icmp
; CHECK: loop.fast:
define void @other_steps(ptr %p, ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load i8, ptr %p
  %at = getelementptr i8, ptr %a, i64 %i
  store i8 %v, ptr %at
  %far = getelementptr i64, ptr %a, i64 %i
  store i8 %v, ptr %far
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @table(
; CHECK: weft.check:
; CHECK: %apart = icmp uge i64 %{{.*}}, 256
define void @table(ptr %p, ptr %a, ptr noalias %keys, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load i8, ptr %p
  %from = getelementptr i8, ptr %keys, i64 %i
  %key = load i8, ptr %from
  %wide = zext i8 %key to i64
  %at = getelementptr i8, ptr %a, i64 %wide
  store i8 %v, ptr %at
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The copy reads what may be the sum.
; CHECK-LABEL: @sum_and_copy(
; CHECK: weft.check:
; CHECK: %apart = icmp
define void @sum_and_copy(ptr %sum, ptr noalias %a, ptr %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %old = load i64, ptr %sum
  %new = add i64 %old, %i
  store i64 %new, ptr %sum
  %from = getelementptr i64, ptr %b, i64 %i
  %to = getelementptr i64, ptr %a, i64 %i
  call void @llvm.memcpy(ptr %to, ptr %from, i64 8, i1 false)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; Its type parts the store from that to b[i], but the sum is also read as bytes.
; CHECK-LABEL: @sum_of_any_type(
; CHECK: weft.check:
; CHECK: %apart = icmp
; CHECK: loop.fast:
; CHECK-NOT: ptr %sum
; CHECK: br i1
define void @sum_of_any_type(ptr %sum, ptr %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %old = load i64, ptr %sum
  %to = getelementptr float, ptr %b, i64 %i
  store float 0.0, ptr %to, !tbaa !6
  %new = add i64 %old, %i
  store i64 %new, ptr %sum, !tbaa !3
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The scope holds for one iteration only.
; CHECK-LABEL: @scoped(
; CHECK: weft.check:
; CHECK: %apart = icmp
define void @scoped(ptr %p, ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %v = load i8, ptr %p, !noalias !0
  %at = getelementptr i8, ptr %a, i64 %i
  store i8 %v, ptr %at, !alias.scope !0
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; Something else reaches each of these cells in every iteration.
; CHECK-LABEL: @shared_cells(
; CHECK: loop.fast:
; CHECK: store i64 %{{.*}}, ptr %q
; CHECK: store i8 %{{.*}}, ptr %r
; CHECK: store i8 1, ptr %keys
; CHECK: br i1 %more.fast
define void @shared_cells(ptr %p, ptr %a, ptr noalias %q, ptr noalias %r, ptr noalias %keys, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load i8, ptr %p
  %at = getelementptr i8, ptr %a, i64 %i
  store i8 %v, ptr %at
  %bits = load double, ptr %q
  %number = fptoui double %bits to i64
  store i64 %number, ptr %q
  %mask = and i64 %number, 7
  %any = getelementptr i8, ptr %r, i64 %mask
  %picked = load i8, ptr %any
  store i8 %picked, ptr %r
  store i8 1, ptr %keys, !nontemporal !{i32 1}
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; q[(unsigned)i - i] is *q only until the narrow index wraps.
; CHECK-LABEL: @same_cell_at_first(
; CHECK: loop.fast:
; CHECK: load i8, ptr %near.fast
; CHECK: br i1 %more.fast
define void @same_cell_at_first(ptr %p, ptr %a, ptr noalias %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %j = phi i32 [ 0, %entry ], [ %j.next, %loop ]
  %v = load i8, ptr %p
  %at = getelementptr i8, ptr %a, i64 %i
  store i8 %v, ptr %at
  %wide = zext i32 %j to i64
  %drift = sub i64 %wide, %i
  %near = getelementptr i8, ptr %q, i64 %drift
  %old = load i8, ptr %near
  %new = add i8 %old, 1
  store i8 %new, ptr %q
  %j.next = add i32 %j, 1
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; By their types the load and the store are apart, but they have one address.
; CHECK-LABEL: @punned_cell(
; CHECK: loop.fast:
; CHECK: br i1 %more.fast
define void @punned_cell(ptr %q, ptr %a, i64 %x, i64 %y, i64 %n) {
entry:
  %sum = add i64 %x, %y
  %cell = getelementptr i8, ptr %q, i64 %sum
  %row = getelementptr i8, ptr %q, i64 %x
  %same = getelementptr i8, ptr %row, i64 %y
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load i32, ptr %cell, !tbaa !6
  store i32 0, ptr %same, !tbaa !3
  %at = getelementptr i32, ptr %a, i64 %i
  store i32 %v, ptr %at
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The test that keeps *q from one byte at p does not cover eight.
; CHECK-LABEL: @mirrored_but_wider(
; CHECK: weft.check:
; CHECK: %apart = icmp uge i64 %{{.*}}, 1
; CHECK: %apart{{.+}} = icmp uge i64 %{{.*}}, 8
define void @mirrored_but_wider(ptr %p, ptr %q, ptr noalias %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load i8, ptr %p
  store i8 %v, ptr %q
  %at = getelementptr i64, ptr %a, i64 %i
  call void @llvm.memcpy(ptr %at, ptr %p, i64 8, i1 false)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; Nor does it cover p[(unsigned)i - i], which starts at that byte.
; CHECK-LABEL: @mirrored_but_may_wrap(
; CHECK: weft.check:
; CHECK: %no.wrap = icmp
define void @mirrored_but_may_wrap(ptr %p, ptr %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %j = phi i32 [ 0, %entry ], [ %j.next, %loop ]
  %v = load i8, ptr %p
  %wide = zext i32 %j to i64
  %drift = sub i64 %wide, %i
  %near = getelementptr i8, ptr %p, i64 %drift
  %w = load i8, ptr %near
  %sum = add i8 %v, %w
  store i8 %sum, ptr %q
  %j.next = add i32 %j, 1
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; Nor does a test for four bytes at q cover a cell of eight there.
; CHECK-LABEL: @mirrored_but_wider_cell(
; CHECK: weft.check:
; CHECK: %apart = icmp uge i64 %{{.*}}, 7
; CHECK: %apart{{.+}} = icmp uge i64 %{{.*}}, 11
define void @mirrored_but_wider_cell(ptr %p, ptr %q, ptr noalias %a, i64 %x, i64 %y, i64 %n) {
entry:
  %sum = add i64 %x, %y
  %cell = getelementptr i8, ptr %q, i64 %sum
  %row = getelementptr i8, ptr %q, i64 %x
  %same = getelementptr i8, ptr %row, i64 %y
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load float, ptr %p, !tbaa !6
  store float %v, ptr %cell, !tbaa !6
  store i64 %i, ptr %same, !tbaa !3
  %at = getelementptr i32, ptr %a, i64 %i
  %w = load i32, ptr %p, !tbaa !3, !nontemporal !{i32 1}
  store i32 %w, ptr %at
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; for (i = first; i != *p; i += 3), and the same with "<".
; CHECK-LABEL: @steps_over_bound(
; CHECK: [[REST:%.*]] = urem i64 %{{.*}}, 3
; CHECK-NEXT: icmp eq i64 [[REST]], 0
define void @steps_over_bound(ptr %p, ptr %a, i64 noundef %first) {
entry:
  br label %loop
loop:
  %i = phi i64 [ %first, %entry ], [ %next, %loop ]
  %bound = load i64, ptr %p
  %at = getelementptr i8, ptr %a, i64 %i
  store i8 0, ptr %at
  %next = add i64 %i, 3
  %more = icmp ne i64 %i, %bound
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @wraps_over_bound(
; CHECK: icmp ult i64 %first, [[BOUND:%.*]]
; CHECK: [[PAST:%.*]] = add i64 [[BOUND]], 3
; CHECK-NEXT: icmp ult i64 [[BOUND]], [[PAST]]
define void @wraps_over_bound(ptr %p, ptr %a, i64 noundef %first) {
entry:
  br label %loop
loop:
  %i = phi i64 [ %first, %entry ], [ %next, %loop ]
  %bound = load i64, ptr %p
  %at = getelementptr i8, ptr %a, i64 %i
  store i8 0, ptr %at
  %next = add i64 %i, 3
  %more = icmp ult i64 %i, %bound
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; With a second exit the guard reads the test itself, since a count may suppose that it is reached.
; CHECK-LABEL: @second_exit(
; CHECK: icmp ult i64 %first, %n
; CHECK: weft.check:
define void @second_exit(ptr %p, ptr %a, i64 noundef %first, i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ %first, %entry ], [ %next, %latch ]
  %v = load i8, ptr %p
  %at = getelementptr i8, ptr %a, i64 %i
  %old = load i8, ptr %at
  store i8 %v, ptr %at
  %found = icmp eq i8 %old, 0
  br i1 %found, label %exit, label %latch
latch:
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %i, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; for (unsigned i = first; i < *p; i++), with a bound of 64 bits.
; CHECK-LABEL: @narrow_index(
; CHECK: %no.wrap = icmp
define void @narrow_index(ptr %p, ptr %a, i32 %first) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %first, %entry ], [ %next, %loop ]
  %at = phi ptr [ %a, %entry ], [ %ahead, %loop ]
  %bound = load i64, ptr %p
  store i8 0, ptr %at
  %ahead = getelementptr i8, ptr %at, i64 1
  %next = add i32 %i, 1
  %wide = zext i32 %i to i64
  %more = icmp ult i64 %wide, %bound
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The first value was read before *p changed. The two zeros must not pass for equal.
; CHECK-LABEL: @carried(
; CHECK: weft.check:
; CHECK: %same{{.*}} = icmp eq i32
; CHECK: loop.fast:
define void @carried(ptr %p, ptr %a, i64 %n) {
entry:
  %old = load float, ptr %p
  store i8 1, ptr %a
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = phi float [ %old, %entry ], [ %new, %loop ]
  %at = getelementptr float, ptr %a, i64 %i
  store float %v, ptr %at
  %new = load float, ptr %p
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The guard would compute these from a value that may be stale.
; CHECK-LABEL: @unsafe_arithmetic(
; CHECK-NOT: {{udiv i8|shl i8}}
; CHECK: br i1 %apart
define void @unsafe_arithmetic(ptr %p, ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load i8, ptr %p
  %at = getelementptr i8, ptr %a, i64 %i
  %quotient = udiv i8 100, %v
  %power = shl i8 1, %v
  %sum = add i8 %quotient, %power
  store i8 %sum, ptr %at
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
!3 = !{!4, !4, i64 0}
!4 = !{!"long", !5, i64 0}
!5 = !{!"root"}
!6 = !{!7, !7, i64 0}
!7 = !{!"float", !5, i64 0}
