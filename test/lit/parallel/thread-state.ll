; An intrinsic without arguments can only tell the state of its thread, whatever its attributes say.

; DEFINE: %{nest} = %weft_opt -passes=weft-nest -weft-parallel -weft-force -S | FileCheck %s
; RUN: cat %s | %{nest}
; RUN: sed 's/call i32 @llvm.get.rounding()/call i32 @llvm.ctpop.i32(i32 %x)/' %s | %{nest} --check-prefix=SHARED

target triple = "x86_64-unknown-linux-gnu"

; SHARED: define internal void @f.weft.parallel
; CHECK: define void @f
; CHECK-NOT: weft.parallel
define void @f(i64 %n, ptr %a) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %x = load i32, ptr %at
  %state = call i32 @llvm.get.rounding() memory(none)
  %new = add i32 %x, %state
  store i32 %new, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
