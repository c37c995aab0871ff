; for (i ...) { row = &rows[i + *first]; for (j = 0; j < row->end - row->begin; j++) b[j] = row->begin[j]; }
; A length that is promised to be readable goes first in the guard, which then lacks *first.
; LLVM 22 does not report such a promise outside the place where it is made.
; REQUIRES: llvm-19

; DEFINE: %{nest} = %lift -passes=weft-nest -disable-output 2>&1 | FileCheck %s
; RUN: cat %s | %{nest} --check-prefix=PLAIN
; RUN: sed 's/call ptr @pass/call align 8 dereferenceable(8) ptr @pass/' %s | %{nest}

; PLAIN: rebuilt {{.*}} equally long
; CHECK: (reloaded-under-condition)
define void @f(ptr %rows, ptr %first, ptr noalias %b) {
entry:
  br label %for.i
for.i:
  %i = phi i64 [ 0, %entry ], [ %i.next, %after.j ]
  %offset = load i64, ptr %first
  %index = add i64 %i, %offset
  %row = getelementptr [2 x ptr], ptr %rows, i64 %index
  %field = getelementptr ptr, ptr %row, i64 1
  %passed = call ptr @pass(ptr %field)
  %begin = load ptr, ptr %row, align 8
  %end = load ptr, ptr %passed, align 8
  %low = ptrtoint ptr %begin to i64
  %high = ptrtoint ptr %end to i64
  %length = sub i64 %high, %low
  br label %for.j
for.j:
  %j = phi i64 [ 0, %for.i ], [ %j.next, %for.j ]
  %from = getelementptr i8, ptr %begin, i64 %j
  %x = load i8, ptr %from
  %to = getelementptr i8, ptr %b, i64 %j
  store i8 %x, ptr %to
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, %length
  br i1 %j.more, label %for.j, label %after.j
after.j:
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 100
  br i1 %i.more, label %for.i, label %exit
exit:
  ret void
}

declare ptr @pass(ptr returned) memory(none) nounwind willreturn
