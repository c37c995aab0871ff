; Storing back the same bits is no no-op if it gives the cell another type.
; RUN: %weft_opt -passes=weft-cse -S %s | FileCheck %s

; *(long long *)p = *(long *)p
; CHECK-LABEL: @other_type(
; CHECK: store
define void @other_type(ptr %p) {
  %bits = load i64, ptr %p, !tbaa !3
  store i64 %bits, ptr %p, !tbaa !4
  ret void
}

; *(long *)p = *(long *)p
; CHECK-LABEL: @same_type(
; CHECK-NEXT: ret void
define void @same_type(ptr %p) {
  %bits = load i64, ptr %p, !tbaa !3
  store i64 %bits, ptr %p, !tbaa !3
  ret void
}

!0 = !{!"root"}
!1 = !{!"long", !0}
!2 = !{!"long long", !0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
