; static Body bodies[10000]; for (i ...) bodies[i].mass = 0; and then one more use of the array,
; or another kind of variable.

; DEFINE: %{soa} = %weft_opt -passes=weft-soa -weft-force -S | FileCheck %s
; RUN: cat %s | %{soa} --check-prefix=SPLIT

; Each thread has its own array, or the linker may drop it with its group.
; RUN: sed '/^@bodies/s/global/thread_local global/' %s | %{soa}
; RUN: sed '/^@bodies/s/$/, comdat $bodies = comdat any/' %s | %{soa}

; Loads from another address space are not followed.
; RUN: sed '/^@holder/s/global/addrspace(256) global/' %s | %{soa}

; A holder is given away only after it has been filled, or read.
; RUN: sed 's/;USE/call void @unknown(ptr @holder)/' %s | %{soa}
; DEFINE: %{either} = %q = load ptr, ptr @empty %r = select i1 %done, ptr %q, ptr @bodies load i8, ptr %r
; RUN: sed 's/;USE/%{either}/' %s | %{soa} --check-prefix=SPLIT
; RUN: sed 's/;USE/%{either} call void @unknown(ptr @empty)/' %s | %{soa}

; An element by value would come from a copy in this frame, which a tail call gives up.
; RUN: sed 's/;USE/tail call void @take(ptr byval(%Body) @bodies, i64 0)/' %s | %{soa} --check-prefix=SPLIT
; RUN: sed 's/;USE/musttail call void @take(ptr byval(%Body) @bodies, i64 0)/' %s | %{soa}

; No code fits between an invoke and a phi, to go back from its result to the start of the array.
; DEFINE: %{choose} = br i1 %done, label %ask, label %join ask: \
; DEFINE:   %q = invoke ptr @find() to label %join unwind label %fail \
; DEFINE:   fail: landingpad i8 cleanup unreachable \
; DEFINE:   join: %r = phi ptr [@bodies, %exit], [%q, %ask] load i8, ptr %r
; RUN: sed 's/;USE/%{choose}/' %s | %{soa} --check-prefix=SPLIT
; RUN: sed 's/;USE/%{choose}/; s/@bodies, i64 0$/@bodies, i64 1/' %s | %{soa}

; A function has a vector form, which may round otherwise.
; RUN: sed 's/;LOOP/call double @bend(double 1.0)/' %s | %{soa} --check-prefix=SPLIT
; RUN: sed 's/;LOOP/call double @bend(double 1.0) "vector-function-abi-variant"="_ZGVbN2v_bend"/' %s | %{soa}

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%Body = type { double, double, double, double }

; SPLIT: @bodies = {{.*}} <{
; CHECK: @bodies = {{.*}} [10000 x %Body]
@bodies = internal global [10000 x %Body] zeroinitializer
@holder = internal global ptr @bodies
@empty = internal global ptr null

define void @f(ptr byval(%Body) %unused, i64 %n) personality ptr @__gxx_personality_v0 {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %mass = getelementptr inbounds %Body, ptr @bodies, i64 %i
  store double 0.0, ptr %mass
  ;LOOP
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ;USE
  ret void
}

define internal ptr @find() {
  %found = getelementptr inbounds %Body, ptr @bodies, i64 0
  ret ptr %found
}

declare void @take(ptr byval(%Body), i64) nocallback
declare void @unknown(ptr)
declare double @bend(double)
declare <2 x double> @_ZGVbN2v_bend(<2 x double>)
declare i32 @__gxx_personality_v0(...)
