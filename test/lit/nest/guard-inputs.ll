; What the guard computes and reads before it knows that the source would, and what the new loops
; may keep of the facts about the old.
; RUN: %weft_opt -passes=weft-interchange -weft-force -S %s | FileCheck %s

; for (j = 0; j <= n / d; j++) for (i = 0; i < *count; i++) a[i * stride + j] = pure(a[i * stride + j]);

; The division cannot trap, the size has no range yet, and no input is poison.
; CHECK: weft.entry:
; CHECK-DAG: @llvm.umax.i64(i64 %{{.*}}, i64 1)
; CHECK-DAG: load i64, ptr %count, align 8{{$}}
; CHECK-DAG: freeze i64 %stride

; An overflow leads to the original loops.
; CHECK: smul.with.overflow
; CHECK: [[FITS:%.*]] = xor i1 %{{.*}}, true
; CHECK-NEXT: [[PASSES:%.*]] = and i1 %{{.*}}, [[FITS]]
; CHECK-NEXT: br i1 [[PASSES]], label %weft.fast, label %weft.original

; The scopes hold for this run of the guard. The old ones, and the old groups, are gone.
; CHECK: weft.fast:
; CHECK: call void @llvm.experimental.noalias.scope.decl
; CHECK: call i8 @pure(i8 %{{.*}}){{$}}
; CHECK: weft.original:
define void @f(ptr %a, ptr align 8 dereferenceable(8) %count, i64 %n, i64 %d, i64 %stride) {
entry:
  %quotient = udiv i64 %n, %d
  br label %for.j
for.j:
  %j = phi i64 [ 0, %entry ], [ %j.next, %after.i ]
  br label %for.i
for.i:
  %i = phi i64 [ 0, %for.j ], [ %i.next, %for.i ]
  %row = mul i64 %i, %stride
  %index = add i64 %row, %j
  %at = getelementptr i8, ptr %a, i64 %index
  %old = load i8, ptr %at
  %new = call i8 @pure(i8 %old), !llvm.access.group !1
  store i8 %new, ptr %at
  %rows = load i64, ptr %count, align 8, !range !0, !noundef !{}
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, %rows
  br i1 %i.more, label %for.i, label %after.i
after.i:
  %columns = add i64 %quotient, 1
  %j.next = add nsw i64 %j, 1
  %j.more = icmp ne i64 %j.next, %columns
  br i1 %j.more, label %for.j, label %after.j
after.j:
  ret void
}

declare i8 @pure(i8) memory(none) nounwind willreturn

!0 = !{i64 1, i64 u0x100000000000}
!1 = distinct !{}
