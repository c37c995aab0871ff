; The loop that a guard falls back to is left alone, by this pass and by
; weft-unroll; the same loop without the mark is not.
; RUN: %weft_opt -passes='default<O2>' -pass-remarks='weft-(peel|unroll)' -disable-output %s 2>&1 | count 0
; RUN: sed s/weft.original/other/ %s | %weft_opt -passes='default<O2>' -pass-remarks='weft-(peel|unroll)' -disable-output 2>&1 | FileCheck %s

; CHECK: peeled the first 1
; CHECK: unrolled the loop fully

; for (i = 0, previous = n; i != n; previous = i++) out[i] = in[previous];
define void @lag(ptr %out, ptr %in, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %previous = phi i64 [ %n, %entry ], [ %i, %loop ]
  %from = getelementptr i32, ptr %in, i64 %previous
  %value = load i32, ptr %from
  %to = getelementptr i32, ptr %out, i64 %i
  store i32 %value, ptr %to
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop, !llvm.loop !0
exit:
  ret void
}

@table = constant <{ i32, [199 x i32] }> <{ i32 3, [199 x i32] zeroinitializer }>

; for (i = 0; i != 200; i++) sum += table[i] * in[i];
define i32 @dot(ptr %in) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %sum.next, %loop ]
  %tap = getelementptr i32, ptr @table, i64 %i
  %weight = load i32, ptr %tap
  %from = getelementptr i32, ptr %in, i64 %i
  %value = load i32, ptr %from
  %product = mul i32 %weight, %value
  %sum.next = add i32 %sum, %product
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, 200
  br i1 %done, label %exit, label %loop, !llvm.loop !1
exit:
  ret i32 %sum.next
}

!0 = distinct !{!0, !2}
!1 = distinct !{!1, !2}
!2 = !{!"weft.original"}
