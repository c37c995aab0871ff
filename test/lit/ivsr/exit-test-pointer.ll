; A pointer takes over the exit test, unless a collector may move what it points to.
; RUN: %weft_opt -passes=weft-ivsr -S %s | FileCheck %s --check-prefix=MOVED
; RUN: sed '/^target/s/"e"/"e-ni:1"/' %s | %weft_opt -passes=weft-ivsr -S | FileCheck %s

target datalayout = "e"

; MOVED: br i1 %exit.test
; CHECK: br i1 %done
define void @f(ptr addrspace(1) %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = phi ptr addrspace(1) [ %a, %entry ], [ %ahead, %loop ]
  store i8 0, ptr addrspace(1) %at
  %ahead = getelementptr i8, ptr addrspace(1) %at, i64 1
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
