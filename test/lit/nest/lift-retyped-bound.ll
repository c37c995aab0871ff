; The memory is read as a long, may be stored to as a double, and is then read
; as bytes. The guard must read the bound anew, not take the long.

; RUN: %weft_opt -passes=weft-nest -weft-round-trip -S %s | FileCheck %s

; CHECK: store double %x, ptr %same
; CHECK: load i64, ptr %cell, align 8{{$}}
; CHECK: weft.fast:

define i64 @f(ptr %a, ptr %cell, ptr %same, double %x) {
entry:
  %before = load i64, ptr %cell, align 8, !tbaa !4
  store double %x, ptr %same, align 8, !tbaa !5
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %bound = load i64, ptr %cell, align 8
  %more = icmp slt i64 %i, %bound
  br i1 %more, label %body, label %done

body:
  %element = getelementptr double, ptr %a, i64 %i
  store double 1.0, ptr %element, align 8, !tbaa !5
  %next = add i64 %i, 1
  br label %loop

done:
  ret i64 %before
}

!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"long", !1, i64 0}
!3 = !{!"double", !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = !{!3, !3, i64 0}
