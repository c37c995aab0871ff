; If the first statement reads what the second stored an iteration ago, the
; second one's loop runs first.

; RUN: %weft_opt -passes=weft-distribute -weft-force -S %s | FileCheck %s

; for (i) { a[i] = b[i - 1]; b[i] = 2; }
; CHECK-LABEL: weft.fast:
; CHECK-NOT:   load
; CHECK:       store double 2.0
; CHECK-NOT:   load
; CHECK:       br i1 {{.*}} !llvm.loop
; CHECK:       load double
; CHECK-LABEL: weft.exit:
define void @shifted(ptr noalias %a, ptr noalias %b) {
entry:
  br label %for.i

for.i:
  %i = phi i64 [ 1, %entry ], [ %i.next, %for.i ]
  %back = add nsw i64 %i, -1
  %b.back = getelementptr inbounds double, ptr %b, i64 %back
  %x = load double, ptr %b.back
  %a.i = getelementptr inbounds double, ptr %a, i64 %i
  store double %x, ptr %a.i
  %b.i = getelementptr inbounds double, ptr %b, i64 %i
  store double 2.0, ptr %b.i
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 1000
  br i1 %i.more, label %for.i, label %after.i

after.i:
  ret void
}
