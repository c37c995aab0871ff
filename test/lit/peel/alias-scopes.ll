; A scope that an inlined 'restrict' parameter declares holds for one iteration,
; so the last iteration gets a scope of its own.
; RUN: %weft_opt -passes='weft-peel<last=1>' -S %s | FileCheck %s

; CHECK:     store i64 %i, ptr %p{{.*}} !alias.scope [[SCOPE:![0-9]+]]
; CHECK:     store i64 %i.last, ptr %p
; CHECK-NOT: [[SCOPE]]{{$}}
; CHECK:     ret void

define void @scoped(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  store i64 %i, ptr %p, !alias.scope !0
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
