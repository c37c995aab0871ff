; Each run changes one thing, after which no copy of the loop may be made.

; DEFINE: %{unroll} = %weft_opt -passes='weft-unroll<count=2>' -pass-remarks=weft \
; DEFINE:   -pass-remarks-missed=weft -disable-output 2>&1 | FileCheck %s
; RUN: cat %s | %{unroll} --check-prefix=COPIED
; RUN: sed 's/;END/@label = global ptr blockaddress(@f, %latch)/' %s | %{unroll}
; RUN: sed 's/br label %loop ;ENTRY/indirectbr ptr null, [label %loop]/' %s | %{unroll}
; RUN: sed 's/;BODY/call token @llvm.coro.save(ptr null)/' %s | %{unroll}

; COPIED: unrolled the loop
; CHECK: (must-not-copy)
define void @f(i32 %n) {
entry:
  br label %loop ;ENTRY
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  call void @use(i32 %i)
  ;BODY
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

declare void @use(i32)
;END
