; Short runs take the original, and a second pass adds no second version.
; RUN: %weft_opt -passes='weft-licm<pipeline>,weft-licm<pipeline>,verify<domtree>,verify<loops>' -S %s \
; RUN:   | FileCheck %s

; for (i = 0; i < *p; i++) a[i] = 0
; CHECK-LABEL: @bound(
; CHECK: sub i64 {{.*}}, 15
; CHECK: br i1 {{.*}}, label %weft.check, label %loop.entry{{$}}
; CHECK: weft.check:
; CHECK: br i1 {{.*}}, label %loop.entry.fast, label %loop.entry{{$}}
; CHECK-NOT: br {{.*}}weft.check
; CHECK: label %loop.fast, {{.*}} !llvm.loop ![[FAST:[0-9]+]]
; CHECK-NOT: br {{.*}}weft.check
; CHECK: label %loop, {{.*}} !llvm.loop ![[SLOW:[0-9]+]]
; CHECK: ![[FAST]] = distinct !{![[FAST]], ![[MARK:[0-9]+]]}
; CHECK: ![[MARK]] = !{!"weft.versioned"}
; CHECK: ![[SLOW]] = distinct !{![[SLOW]], ![[MARK:[0-9]+]]}
; CHECK: ![[MARK]] = !{!"weft.original"}
define void @bound(ptr %a, ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, ptr %a, i64 %i
  store i8 0, ptr %at
  %length = load i64, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %length
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
