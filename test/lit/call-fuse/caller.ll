; What a caller keeps, loses and must not have when its chain gets a fast version.
; RUN: %weft_opt -passes=weft-call-fuse -weft-force -S %s | FileCheck %s
; RUN: %weft_opt -passes=weft-call-fuse -weft-force -weft-parallel -S %s | FileCheck %s --check-prefix=THREADS

; Code for a GPU is left alone, and gets no advice.
; DEFINE: %{remarks} = %weft_opt -passes=weft-call-fuse -weft-force -disable-output \
; DEFINE:   -pass-remarks=weft -pass-remarks-missed=weft
; RUN: cat %s | %{remarks} -mtriple=nvptx64 2>&1 | count 0
; RUN: sed '/^define.*@scale/s/{/noinline {/' %s | %{remarks} -mtriple=nvptx64 2>&1 | count 0
; RUN: sed '/^define.*@scale/s/{/noinline {/' %s | %{remarks} 2>&1 | FileCheck %s --check-prefix=ADVICE
; ADVICE: (callee-kept-apart)

target triple = "x86_64-unknown-linux-gnu"

define void @scale(i64 %n, ptr %a, float %by) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  %old = load float, ptr %at
  %new = fmul float %old, %by
  store float %new, ptr %at
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; Starting threads synchronizes, and touches other memory.
; CHECK: Function Attrs: nosync nounwind memory(argmem: readwrite)
; CHECK-NEXT: define void @promises
; CHECK: weft.chain
; THREADS: Function Attrs: nounwind{{$}}
; THREADS-NEXT: define void @promises
; THREADS: @GOMP_parallel
define void @promises(i64 %n, ptr %a) nosync nounwind memory(argmem: readwrite) {
  call void @scale(i64 %n, ptr %a, float 2.0)
  call void @scale(i64 %n, ptr %a, float 3.0)
  ret void
}

; The fast version has no marker, and would leave the variable dead.
; CHECK-LABEL: define void @lifetime
; CHECK-NOT: @llvm.lifetime
; CHECK: weft.chain
; CHECK-NOT: @llvm.lifetime
; CHECK: ret void
define void @lifetime(i64 %n, ptr %a) {
  %variable = alloca i64
  call void @scale(i64 %n, ptr %a, float 2.0)
  call void @llvm.lifetime.start.p0(i64 8, ptr %variable)
  call void @scale(i64 %n, ptr %a, float 3.0)
  call void @fill(ptr %variable)
  call void @llvm.lifetime.end.p0(i64 8, ptr %variable)
  ret void
}

; Cheap arithmetic is repeated in the fast version, but no division.
; CHECK-LABEL: define void @divided
; CHECK: sdiv i64 %size, %parts
; CHECK-NOT: sdiv i64 %size, %parts
; CHECK: weft.chain
; CHECK-NOT: sdiv i64 %size, %parts
define void @divided(i64 %size, i64 %parts, ptr %a) {
  %n = sdiv i64 %size, %parts
  call void @scale(i64 %n, ptr %a, float 2.0)
  call void @scale(i64 %n, ptr %a, float 3.0)
  ret void
}

; A chain takes in the loads before it, but does not start on one side of a test.
; CHECK-LABEL: define void @chosen
; CHECK: {{^}}read:
; CHECK-NEXT: load float, ptr %given
; CHECK-NEXT: br label %join
; CHECK: weft.chain
define void @chosen(i64 %n, ptr noalias %a, ptr %given) {
entry:
  %has = icmp ne ptr %given, null
  br i1 %has, label %read, label %join
read:
  %value = load float, ptr %given
  br label %join
join:
  %by = phi float [ 2.0, %entry ], [ %value, %read ]
  call void @scale(i64 %n, ptr %a, float %by)
  call void @scale(i64 %n, ptr %a, float %by)
  ret void
}

; Both sides lead straight into the caller's own loop, so there is no one place for the guard.
; CHECK-LABEL: define void @two_entries
; CHECK-NOT: weft.chain
define void @two_entries(i64 %n, ptr %a, i1 %which) {
entry:
  br i1 %which, label %side, label %loop
side:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ 0, %side ], [ %next, %loop ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  store float 1.0, ptr %at
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  call void @scale(i64 %n, ptr %a, float 3.0)
  ret void
}

; A cycle with two entries is no loop, and a path would not know that it repeats.
; CHECK-LABEL: define void @irreducible
; CHECK-NOT: weft.chain
define void @irreducible(i64 %n, ptr %a, i1 %skip) {
entry:
  br i1 %skip, label %ask, label %work
work:
  call void @scale(i64 %n, ptr %a, float 2.0)
  call void @scale(i64 %n, ptr %a, float 3.0)
  br label %ask
ask:
  %again = call i1 @more()
  br i1 %again, label %work, label %exit
exit:
  ret void
}

; Without its markers, a variable that is not in the fixed frame might cost any amount of stack.
; CHECK-LABEL: define void @late_variable
; CHECK-NOT: weft.chain
define void @late_variable(i64 %n, ptr %a) {
entry:
  br label %later
later:
  %variable = alloca i64
  call void @scale(i64 %n, ptr %a, float 2.0)
  call void @llvm.lifetime.start.p0(i64 8, ptr %variable)
  call void @scale(i64 %n, ptr %a, float 3.0)
  call void @fill(ptr %variable)
  ret void
}

; No phi could merge the tokens of the two versions.
; CHECK-LABEL: define void @token
; CHECK-NOT: weft.chain
define void @token(i64 %n, ptr %a) {
  call void @scale(i64 %n, ptr %a, float 2.0)
  %group = call token @llvm.experimental.convergence.anchor()
  call void @scale(i64 %n, ptr %a, float 3.0)
  call void @fill(ptr %a) convergent [ "convergencectrl"(token %group) ]
  ret void
}

declare i1 @more()
declare void @fill(ptr)
declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @llvm.lifetime.end.p0(i64, ptr)
