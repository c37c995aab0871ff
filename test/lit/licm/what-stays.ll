; What must stay in a loop although its operands are invariant, or its value is used only
; afterwards; and the facts that an instruction loses when it leaves.
; RUN: %weft_opt -passes='weft-licm<no-version>' -S %s | FileCheck %s

declare void @use(...) memory(inaccessiblemem: readwrite) nounwind willreturn
declare ptr @pure(ptr) memory(none) nounwind willreturn
declare ptr @reader(ptr) memory(argmem: read) nounwind willreturn
declare void @opaque() memory(none)

; CHECK-LABEL: @unmovable(
; CHECK: loop:
; CHECK: %a = alloca
; CHECK: %b = call
; CHECK: %c = call
; CHECK: %d = call
; CHECK: %e = load atomic
; CHECK: %f = call
define void @unmovable(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %a = alloca i32
  %b = call ptr @pure(ptr %p) noduplicate
  %c = call ptr @pure(ptr %p) memory(none) [ "tag"() ]
  %d = call noalias ptr @pure(ptr %p)
  call void (...) @use(ptr %a, ptr %b, ptr %c, ptr %d)
  %e = load atomic i32, ptr @fixed unordered, align 4
  %f = call i32 @counter()
  call void (...) @use(i32 %e, i32 %f)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
@fixed = external constant i32
declare i32 @counter() memory(inaccessiblemem: write) nounwind willreturn speculatable

; Each iteration begins a coroutine of its own.
; CHECK-LABEL: @token(
; CHECK-NOT: @llvm.coro.id
; CHECK: loop:
; CHECK: %id = call token @llvm.coro.id
define void @token(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %frame = call ptr @llvm.coro.free(token %id, ptr null)
  call void (...) @use(ptr %frame)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; Both calls leave the loop, but they must stay two.
; CHECK-LABEL: @not_merged(
; CHECK: loop:
; CHECK-NOT: @pure
; CHECK: @use(ptr %a, ptr %b)
define void @not_merged(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %a = call ptr @pure(ptr %p) nomerge
  %b = call ptr @pure(ptr %p) nomerge
  call void (...) @use(ptr %a, ptr %b)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; Another thread may write *p before it sets the flag.
; CHECK-LABEL: @reader_after_flag(
; CHECK: loop:
; CHECK: call ptr @reader
define void @reader_after_flag(ptr %p, ptr noalias %flag, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = call ptr @reader(ptr %p)
  call void (...) @use(ptr %v)
  %seen = load atomic i32, ptr %flag acquire, align 4
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The scope parts the call from the store of the same iteration only.
; CHECK-LABEL: @reader_in_scope(
; CHECK: loop:
; CHECK: call ptr @reader
define void @reader_in_scope(ptr %p, ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %v = call ptr @reader(ptr %p), !noalias !0
  %at = getelementptr ptr, ptr %a, i64 %i
  store ptr %v, ptr %at, !alias.scope !0
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @cell_in_scope(
; CHECK: loop:
; CHECK: store i32 %v, ptr %p
; CHECK: exit:
define void @cell_in_scope(ptr %p, ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %at = getelementptr i32, ptr %a, i64 %i
  %v = load i32, ptr %at, !alias.scope !0
  store i32 %v, ptr %p, !noalias !0
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @loses_scopes(
; CHECK: %v = load i32, ptr %p, align 4{{$}}
; CHECK: exit:
; CHECK: load i32, ptr %at{{.*}}, align 4{{$}}
define i32 @loses_scopes(ptr %p, ptr noalias %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %v = load i32, ptr %p, !noalias !0, !llvm.access.group !3
  %at = getelementptr i32, ptr %p, i64 %i
  store i32 %v, ptr %a
  %last = load i32, ptr %at, !alias.scope !0
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i32 %last
}

; CHECK-LABEL: @twins(
; CHECK: %a = add i32 %x, 1
; CHECK: %c = load i32, ptr %p, align 4{{$}}
; CHECK: %e = call noundef ptr
; CHECK: %f = call ptr
; CHECK: @use(i32 %a, i32 %a, i32 %c, i32 %c, ptr %e, ptr %f)
define void @twins(ptr %p, i32 %x, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %a = add nsw i32 %x, 1
  %b = add i32 %x, 1
  %c = load i32, ptr %p, !range !4
  %d = load i32, ptr %p
  %e = call noundef ptr @pure(ptr %p)
  %f = call ptr @pure(ptr %p)
  call void (...) @use(i32 %a, i32 %b, i32 %c, i32 %d, ptr %e, ptr %f)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @not_associative(
; CHECK-NOT: invariant
; CHECK: %b = sub i64 %a, %y
; CHECK: %d = fadd reassoc nsz float %c, %v
define void @not_associative(i64 %x, i64 %y, float %u, float %v, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %a = sub i64 %i, %x
  %b = sub i64 %a, %y
  %f = uitofp i64 %i to float
  %c = fadd float %f, %u
  %d = fadd reassoc nsz float %c, %v
  call void (...) @use(i64 %b, float %d)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; p + i + x is in bounds, but p + x need not be.
; CHECK-LABEL: @regrouped_address(
; CHECK: = getelementptr i8, ptr %p, i64 %x
; CHECK: = getelementptr i8, ptr %p, i64 %wide
; CHECK: loop:
define void @regrouped_address(ptr %p, i64 %x, i32 %y, i64 %n) {
entry:
  %wide = zext i32 %y to i64
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %small = and i64 %i, 255
  %a = getelementptr inbounds i8, ptr %p, i64 %small
  %b = getelementptr inbounds i8, ptr %a, i64 %x
  %c = getelementptr i8, ptr %p, i64 %small
  %d = getelementptr inbounds i8, ptr %c, i64 %wide
  call void (...) @use(ptr %b, ptr %d)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @may_throw(
; CHECK: loop:
; CHECK: store
; CHECK: exit:
define void @may_throw(ptr noalias %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store i64 %i, ptr %p
  call void @opaque() willreturn
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @may_not_return(
; CHECK: loop:
; CHECK: store
; CHECK: exit:
define void @may_not_return(ptr noalias %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store i64 %i, ptr %p
  call void @opaque() nounwind
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @special_stores(
; CHECK: loop:
; CHECK: !nontemporal
; CHECK: store ptr null
; CHECK: store atomic
; CHECK: exit:
define void @special_stores(ptr noalias %p, ptr noalias %q, ptr noalias swifterror %error, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store i64 %i, ptr %q, !nontemporal !5
  store ptr null, ptr %error
  store atomic i64 %i, ptr %p unordered, align 8
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @weakest_access(
; CHECK: exit:
; CHECK-NEXT: store i64 %{{.*}}, ptr %p, align 1{{$}}
define void @weakest_access(ptr noalias %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load i64, ptr %p, align 8, !tbaa !6
  %sum = add i64 %v, %i
  store i64 %sum, ptr %p, align 1
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @effect_used_later(
; CHECK: loop:
; CHECK: %v = call
; CHECK: exit:
define i32 @effect_used_later(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = call i32 @counter()
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i32 %v
}

; The tags hold only where the access is made.
; CHECK-LABEL: @conditional_cell(
; CHECK: %promoted.first = load i64, ptr %p, align 8{{$}}
define void @conditional_cell(ptr noalias align 8 dereferenceable(8) %p, ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %odd = trunc i64 %i to i1
  br i1 %odd, label %add, label %latch
add:
  %v = load i64, ptr %p, align 8, !tbaa !6
  %sum = add i64 %v, %i
  store i64 %sum, ptr %p, align 8, !tbaa !6
  br label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; Two copies of the freeze might differ, the store follows the load, and the phi picks by the exit.
; CHECK-LABEL: @two_exits(
; CHECK: loop:
; CHECK: %frozen = freeze
; CHECK: %v = load
; CHECK: %a = mul
; CHECK: latch:
; CHECK: %which = phi i64 [ %a, %loop ], [ 0, %latch ]
define void @two_exits(ptr %p, ptr %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %last ]
  %frozen = freeze i64 %i
  %v = load i64, ptr %p
  %a = mul i64 %i, %n
  %stops = icmp eq i64 %i, 100
  br i1 %stops, label %early, label %latch
latch:
  %next = add i64 %i, 1
  %at = getelementptr i64, ptr %q, i64 %i
  store i64 0, ptr %at
  %ends = icmp eq i64 %next, 50
  br i1 %ends, label %early, label %last
last:
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
early:
  %which = phi i64 [ %a, %loop ], [ 0, %latch ]
  call void (...) @use(i64 %frozen, i64 %which)
  ret void
exit:
  call void (...) @use(i64 %frozen, i64 %v)
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
!3 = distinct !{}
!4 = !{i32 0, i32 9}
!5 = !{i32 1}
!6 = !{!7, !7, i64 0}
!7 = !{!"long", !8, i64 0}
!8 = !{!"root"}
