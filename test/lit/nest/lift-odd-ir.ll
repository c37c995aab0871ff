; Forms that clang seldom leaves. Each run puts one into a plain loop.
; DEFINE: %{nest} = sed %for_this_llvm | %lift -passes=weft-nest -S 2>&1 | FileCheck %s
; DEFINE: %{refused} = %{nest} --check-prefix=REFUSED

; RUN: sed 's/;BODY/store i64 1, ptr %at/' %s | %{nest} --check-prefix=PLAIN
; PLAIN: rebuilt
; REFUSED-NOT: rebuilt
; REFUSED: loop left as it is

; RUN: sed 's/;BODY/store [0 x i8] zeroinitializer, ptr %at/' %s | %{refused}
; RUN: sed 's/;BODY/call void @set_errno()/' %s | %{refused}

; The guard is one block, and could not tell where the loop was entered from.
; RUN: sed 's/;BODY/%first = phi i64 [ 3, %entry ], [ 5, %other ], [ 7, %latch ] store i64 %first, ptr %a/; /%at = /d' %s \
; RUN:   | %{refused}

; Two copies of a freeze need not agree, so it stays in its iteration.
; RUN: sed 's/;BODY/%any = freeze i64 %n store i64 %any, ptr %at store i64 %any, ptr %b/' %s | %{nest} --check-prefix=FROZEN
; FROZEN: weft.fast:
; FROZEN: phi i64
; FROZEN: freeze i64 %n
; FROZEN-NOT: freeze
; FROZEN: weft.done:

; The sum in front of the loop may be poison where this one is not.
; RUN: sed 's/;BODY/%wraps = add i64 %n, %m store i64 %wraps, ptr %at %unused = xor i64 %exact, %i/' %s \
; RUN:   | %{nest} --check-prefix=WRAPS
; WRAPS: [[SUM:%.*]] = add i64 %n, %m
; WRAPS: store i64 [[SUM]]

; The scopes of an inlined restrict parameter say nothing of the next iteration's bound.
; RUN: sed 's/;BODY/call void @llvm.experimental.noalias.scope.decl(metadata !2) %bound = load i64, ptr %cell, !alias.scope !2 store i64 1, ptr %at, !noalias !2/; s/%next, 100/%next, %bound/' %s \
; RUN:   | %{nest} --check-prefix=SCOPED
; SCOPED: rebuilt {{.*}} no store changes a size

; Only every fourth element is as aligned as this store.
; RUN: sed 's/;BODY/%wide = getelementptr [4 x i32], ptr %a, i64 %i store i32 1, ptr %wide, align 16/' %s \
; RUN:   | %{nest} --check-prefix=ALIGNED
; ALIGNED: weft.fast:
; ALIGNED: store i32 1, ptr {{.*}}, align 4

define void @f(ptr %a, ptr noalias %b, ptr %cell, i64 %n, i64 %m, i1 %flag) {
entry:
  %exact = add nsw i64 %n, %m
  br i1 %flag, label %loop, label %other
other:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ 0, %other ], [ %next, %latch ]
  %at = getelementptr i64, ptr %a, i64 %i
  ;BODY
  br label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp slt i64 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

declare void @set_errno() memory(errnomem: write) nounwind willreturn

!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = !{!1}
