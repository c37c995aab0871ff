; No phi can join the two copies of a token, so its loop is not unswitched.

; DEFINE: %{licm} = %weft_opt -passes=weft-licm -weft-force -pass-remarks=weft -disable-output 2>&1
; RUN: cat %s | %{licm} | FileCheck %s
; RUN: sed 's/;BODY/call token @llvm.coro.save(ptr null)/' %s | %{licm} | count 0

; CHECK: remark:
define void @f(i1 %flag, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  ;BODY
  br i1 %flag, label %then, label %latch
then:
  call void @use(i64 %i)
  br label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

declare void @use(i64)
