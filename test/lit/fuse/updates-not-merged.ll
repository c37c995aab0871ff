; if (a[i] & 1) a[i] ^= 2; if (a[i] & 2) a[i] ^= 4; in a loop that Weft has made.
; Each run puts something between the two that must see the first store.

; DEFINE: %{fuse} = %weft_opt -passes=weft-fuse -S | FileCheck %s
; RUN: cat %s | %{fuse} --check-prefix=MERGED
; RUN: sed 's/;BETWEEN/load volatile i8, ptr %b/' %s | %{fuse}
; RUN: sed 's/;BETWEEN/store atomic i8 0, ptr %b unordered, align 1/' %s | %{fuse}
; RUN: sed 's/;BETWEEN/call void @pure() willreturn/' %s | %{fuse}
; RUN: sed 's/;BETWEEN/call void @pure() nounwind/' %s | %{fuse}
; RUN: sed 's/;BETWEEN/br i1 %leaves, label %exit, label %on on:/' %s | %{fuse}

; One access to a[i] has no type, so it may be to a float.
; RUN: sed 's/;BETWEEN/store float 0.0, ptr %any, !tbaa !5/' %s | %{fuse}

; MERGED-NOT: store
; MERGED: store i32 {{%.*}}, ptr %at, align 4{{$}}
; MERGED-NOT: store
; CHECK: store i32 %x.new
; CHECK: store i32 %y.new
define void @f(ptr %a, ptr noalias %b, ptr %any, i1 %leaves, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i32, ptr %a, i64 %i
  %x = load i32, ptr %at, !tbaa !2
  %x.set = trunc i32 %x to i1
  br i1 %x.set, label %first, label %middle
first:
  %x.new = xor i32 %x, 2
  store i32 %x.new, ptr %at, !tbaa !2
  br label %middle
middle:
  ;BETWEEN
  %y = load i32, ptr %at
  %y.bit = and i32 %y, 2
  %y.set = icmp ne i32 %y.bit, 0
  br i1 %y.set, label %second, label %latch
second:
  %y.new = xor i32 %y, 4
  store i32 %y.new, ptr %at
  br label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

declare void @pure() memory(none)

!0 = distinct !{!0, !1}
!1 = !{!"weft.fast"}
!2 = !{!3, !3, i64 0}
!3 = !{!"int", !4, i64 0}
!4 = !{!"root"}
!5 = !{!6, !6, i64 0}
!6 = !{!"float", !4, i64 0}
