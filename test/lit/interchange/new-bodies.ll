; What the body of a reordered nest must keep, and may not move. Each nest is
; for (j ...) for (i ...) { x = a[i][j]; ... }
; RUN: sed %for_this_llvm %s | %weft_opt -passes=weft-interchange -weft-force -S | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

; if (x < 0) rare[i] = 1; with j inside, but no store is invented.
; CHECK-LABEL: @stored_if(
; CHECK: weft.fast:
; CHECK-NOT: i16
; CHECK: fcmp
; CHECK: br i1
; CHECK: store i16 1
; CHECK: br label %weft.exit
define void @stored_if(ptr noalias %a, ptr noalias %rare) {
entry:
  br label %for.j
for.j:
  %j = phi i64 [ 0, %entry ], [ %j.next, %after.i ]
  br label %for.i
for.i:
  %i = phi i64 [ 0, %for.j ], [ %i.next, %latch ]
  %at = getelementptr inbounds [128 x double], ptr %a, i64 %i, i64 %j
  %x = load double, ptr %at, !tbaa !0
  %cell = getelementptr inbounds i16, ptr %rare, i64 %i
  %passes = fcmp olt double %x, 0.0
  br i1 %passes, label %then, label %latch
then:
  store i16 1, ptr %cell
  br label %latch
latch:
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 100
  br i1 %i.more, label %for.i, label %after.i
after.i:
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, 90
  br i1 %j.more, label %for.j, label %after.j
after.j:
  ret void
}

; if (x < rare[i]) rare[i] = 1;
; CHECK-LABEL: @read_and_stored_if(
; CHECK: weft.fast:
; CHECK: fcmp
; CHECK: br i1
; CHECK-NOT: weft.done
; CHECK: store i16 1
; CHECK: br label %weft.exit
define void @read_and_stored_if(ptr noalias %a, ptr noalias %rare) {
entry:
  br label %for.j
for.j:
  %j = phi i64 [ 0, %entry ], [ %j.next, %after.i ]
  br label %for.i
for.i:
  %i = phi i64 [ 0, %for.j ], [ %i.next, %latch ]
  %at = getelementptr inbounds [128 x double], ptr %a, i64 %i, i64 %j
  %x = load double, ptr %at, !tbaa !0
  %cell = getelementptr inbounds i16, ptr %rare, i64 %i
  %least = load i16, ptr %cell
  %limit = sitofp i16 %least to double
  %passes = fcmp olt double %x, %limit
  br i1 %passes, label %then, label %latch
then:
  store i16 1, ptr %cell
  br label %latch
latch:
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 100
  br i1 %i.more, label %for.i, label %after.i
after.i:
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, 90
  br i1 %j.more, label %for.j, label %after.j
after.j:
  ret void
}

; The factor would be folded if x became a constant too.
; CHECK-LABEL: @constant_factor(
; CHECK: weft.fast:
; CHECK: @llvm.arithmetic.fence.f64(double 3.0
; CHECK: br label %weft.exit
define void @constant_factor(ptr noalias %a) {
entry:
  br label %for.j
for.j:
  %j = phi i64 [ 0, %entry ], [ %j.next, %after.i ]
  br label %for.i
for.i:
  %i = phi i64 [ 0, %for.j ], [ %i.next, %latch ]
  %at = getelementptr inbounds [128 x double], ptr %a, i64 %i, i64 %j
  %x = load double, ptr %at, !tbaa !0
  %y = call double @llvm.fmuladd.f64(double %x, double 3.0, double 1.0)
  store double %y, ptr %at
  br label %latch
latch:
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 100
  br i1 %i.more, label %for.i, label %after.i
after.i:
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, 90
  br i1 %j.more, label %for.j, label %after.j
after.j:
  ret void
}

; Both stores get the same value.
; CHECK-LABEL: @frozen_once(
; CHECK: weft.fast:
; CHECK: freeze double
; CHECK-NOT: freeze double
; CHECK: br label %weft.exit
define void @frozen_once(ptr noalias %a, ptr noalias %b) {
entry:
  br label %for.j
for.j:
  %j = phi i64 [ 0, %entry ], [ %j.next, %after.i ]
  br label %for.i
for.i:
  %i = phi i64 [ 0, %for.j ], [ %i.next, %latch ]
  %at = getelementptr inbounds [128 x double], ptr %a, i64 %i, i64 %j
  %x = load double, ptr %at, !tbaa !0
  %y = freeze double %x
  store double %y, ptr %at
  %to = getelementptr inbounds [128 x double], ptr %b, i64 %i, i64 %j
  store double %y, ptr %to
  br label %latch
latch:
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 100
  br i1 %i.more, label %for.i, label %after.i
after.i:
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, 90
  br i1 %j.more, label %for.j, label %after.j
after.j:
  ret void
}

; The root is not used, but may set errno.
; CHECK-LABEL: @unused_root(
; CHECK: weft.fast:
; CHECK: call double @sqrt(
; CHECK: br label %weft.exit
define void @unused_root(ptr noalias %a) {
entry:
  br label %for.j
for.j:
  %j = phi i64 [ 0, %entry ], [ %j.next, %after.i ]
  br label %for.i
for.i:
  %i = phi i64 [ 0, %for.j ], [ %i.next, %latch ]
  %at = getelementptr inbounds [128 x double], ptr %a, i64 %i, i64 %j
  %x = load double, ptr %at, !tbaa !0
  %root = call double @sqrt(double %x)
  store double 0.0, ptr %at, !tbaa !0
  br label %latch
latch:
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 100
  br i1 %i.more, label %for.i, label %after.i
after.i:
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, 90
  br i1 %j.more, label %for.j, label %after.j
after.j:
  ret void
}

; The other call may read errno.
; CHECK-LABEL: @errno_read(
; CHECK-NOT: weft.fast
; CHECK: ret void
define void @errno_read(ptr noalias %a) {
entry:
  br label %for.j
for.j:
  %j = phi i64 [ 0, %entry ], [ %j.next, %after.i ]
  br label %for.i
for.i:
  %i = phi i64 [ 0, %for.j ], [ %i.next, %latch ]
  %at = getelementptr inbounds [128 x double], ptr %a, i64 %i, i64 %j
  %x = load double, ptr %at, !tbaa !0
  %root = call double @sqrt(double %x)
  %seen = call double @reader()
  store double %seen, ptr %at, !tbaa !0
  br label %latch
latch:
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 100
  br i1 %i.more, label %for.i, label %after.i
after.i:
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, 90
  br i1 %j.more, label %for.j, label %after.j
after.j:
  ret void
}

; In another order the bits need not be disjoint.
; CHECK-LABEL: @disjoint_bits(
; CHECK-NOT: weft.fast
; CHECK: ret void
define void @disjoint_bits(ptr noalias %a, ptr noalias %all) {
entry:
  br label %for.j
for.j:
  %j = phi i64 [ 0, %entry ], [ %j.next, %after.i ]
  br label %for.i
for.i:
  %i = phi i64 [ 0, %for.j ], [ %i.next, %latch ]
  %at = getelementptr inbounds [128 x double], ptr %a, i64 %i, i64 %j
  %x = load double, ptr %at, !tbaa !0
  %bits = bitcast double %x to i64
  %old = load i64, ptr %all
  %new = or disjoint i64 %old, %bits
  store i64 %new, ptr %all
  br label %latch
latch:
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 100
  br i1 %i.more, label %for.i, label %after.i
after.i:
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, 90
  br i1 %j.more, label %for.j, label %after.j
after.j:
  ret void
}

declare double @sqrt(double) memory(errnomem: write) nounwind willreturn
declare double @reader() memory(read, argmem: none) nounwind willreturn

!0 = !{!1, !1, i64 0}
!1 = !{!"double", !2, i64 0}
!2 = !{!"root"}
