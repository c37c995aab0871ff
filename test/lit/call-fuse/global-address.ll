; p = &cells[k]; for (i ...) p[i] = weights[i]; and then a call that scales cells by weights.
; Alias analysis knows that the address of cells is never stored. If p reached the fast version as
; an opaque value, the loops would seem independent, and be fused whatever k is.

; DEFINE: %{fuse} = %weft_opt -passes='require<globals-aa>,weft-call-fuse' -weft-force \
; DEFINE:   -disable-output -pass-remarks=weft 2>&1 | FileCheck %s
; RUN: cat %s | %{fuse}
; RUN: sed -e '/^@cells/s/global/thread_local global/' \
; RUN:   -e 's/getelementptr i8, ptr @cells, i64 0/call ptr @llvm.threadlocal.address(ptr @cells)/' %s | %{fuse}

target triple = "x86_64-unknown-linux-gnu"

@cells = internal global [100000 x float] zeroinitializer
@weights = internal global [100000 x float] zeroinitializer

define void @scale(i64 %n) {
entry:
  %start = getelementptr i8, ptr @cells, i64 0
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds float, ptr %start, i64 %i
  %old = load float, ptr %at
  %from = getelementptr inbounds float, ptr @weights, i64 %i
  %weight = load float, ptr %from
  %new = fmul float %old, %weight
  store float %new, ptr %at
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK: fused 2 loops{{.*}} do not overlap
define void @chain(i64 %n, i64 %k) {
entry:
  %start = getelementptr i8, ptr @cells, i64 0
  %p = getelementptr inbounds float, ptr %start, i64 %k
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds float, ptr %p, i64 %i
  %from = getelementptr inbounds float, ptr @weights, i64 %i
  %weight = load float, ptr %from
  store float %weight, ptr %at
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  call void @scale(i64 %n)
  ret void
}
