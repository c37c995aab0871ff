; A branch with one target says nothing about i on its edges, so the constant
; below is not i + 1, and i is 1 from the second iteration on.

; RUN: %weft_opt -weft-round-trip -passes=weft-nest -S %s | lli | FileCheck %s
; CHECK: {{^}}i = 1{{$}}

@format = constant [8 x i8] c"i = %d\0A\00"
declare i32 @printf(ptr, ...)
@a = global [64 x [64 x i32]] zeroinitializer
define i32 @main() {
entry:
  br label %outer
outer:
  %t = phi i64 [0, %entry], [%t1, %latch]
  %i = phi i64 [0, %entry], [%next, %latch]
  br label %inner
inner:
  %j = phi i64 [0, %outer], [%j1, %inner]
  %p = getelementptr [64 x i32], ptr @a, i64 %j, i64 %t
  %v = trunc i64 %i to i32
  store i32 %v, ptr %p
  %j1 = add i64 %j, 1
  %c = icmp ult i64 %j1, 64
  br i1 %c, label %inner, label %test
test:
  %z = icmp eq i64 %i, 0
  br i1 %z, label %latch, label %latch
latch:
  %next = phi i64 [1, %test], [1, %test]
  %t1 = add i64 %t, 1
  %d = icmp ult i64 %t1, 64
  br i1 %d, label %outer, label %exit
exit:
  %r = load i32, ptr getelementptr (i32, ptr @a, i64 9)
  call i32 (ptr, ...) @printf(ptr @format, i32 %r)
  ret i32 0
}
