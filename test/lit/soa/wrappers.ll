; A function that only allocates is treated as malloc is. Each run makes it do more, or
; perhaps something else, so that its argument must stay.

; DEFINE: %{soa} = %weft_opt -passes=weft-soa -weft-force -S | FileCheck %s
; RUN: cat %s | %{soa} --check-prefix=SPLIT
; RUN: sed 's/;USE/call void @unknown(ptr %block)/' %s | %{soa}
; RUN: sed 's/define ptr @get/define weak ptr @get/' %s | %{soa}
; RUN: sed 's/@get(i64 %bytes)/@get(i64 range(i64 0, 4096) %bytes)/' %s | %{soa}
; RUN: sed 's/@malloc(i64 %bytes)/@aligned_alloc(i64 64, i64 %bytes)/' %s | %{soa}
; RUN: sed 's/call ptr @malloc/musttail call ptr @malloc/' %s | %{soa}
; RUN: sed 's/@get(i64 %[a-z]*/&, ptr %old/; s/@f(/&ptr %old, /; s/;USE/call void @unknown(ptr %old)/' %s \
; RUN:   | %{soa} --check-prefix=SECOND
; RUN: sed 's/declare ptr @malloc(i64)/define ptr @malloc(i64) { ret ptr @unknown }/' %s | %{soa}

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%record = type { i32, [3 x i32], i64 }

define ptr @get(i64 %bytes) {
  %block = call ptr @malloc(i64 %bytes)
  ;USE
  ret ptr %block
}

; SPLIT: call ptr @get(i64 %soa.size)
; CHECK: call ptr @get(i64 %total)
; SECOND: call ptr @get(i64 %total, ptr %old)
define void @f(i64 %n, i64 %total) {
entry:
  %array = call ptr @get(i64 %total)
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds %record, ptr %array, i64 %i, i32 2
  store i64 0, ptr %at
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

declare void @unknown(ptr)
declare ptr @malloc(i64)
declare ptr @aligned_alloc(i64, i64)
