; for (i ...) a[i] = table[keys[i]];
; Few keys are not enough for the guard to bound the look-up: they must also lie close together.

; DEFINE: %{nest} = %lift -passes=weft-nest -disable-output 2>&1 | FileCheck %s
; RUN: cat %s | %{nest} --check-prefix=NEAR
; RUN: sed 's/i64 -4, i64 4/i64 9223372036854775804, i64 -9223372036854775804/' %s | %{nest}

; NEAR: rebuilt
; CHECK: (subscript-not-affine)
define void @f(ptr %a, ptr %table, ptr noalias %keys) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %keys.i = getelementptr i64, ptr %keys, i64 %i
  %key = load i64, ptr %keys.i, !range !{i64 -4, i64 4}
  %from = getelementptr i8, ptr %table, i64 %key
  %x = load i8, ptr %from
  %to = getelementptr i8, ptr %a, i64 %i
  store i8 %x, ptr %to
  %next = add i64 %i, 1
  %more = icmp slt i64 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
