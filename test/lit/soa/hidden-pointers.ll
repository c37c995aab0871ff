; p = calloc(n, 24); for (i ...) p[i].c = 0; and then one more use of p, of its holder or of an
; unknown pointer. Each run puts in a use through which the old layout would show.

; DEFINE: %{soa} = %weft_opt -passes=weft-soa -weft-force -S | FileCheck %s
; RUN: cat %s | %{soa} --check-prefix=SPLIT

; The holder is read in pieces, copied or given away.
; RUN: sed 's/;USE/load i32, ptr %holder/' %s | %{soa}
; RUN: sed 's/;USE/load i64, ptr %middle/' %s | %{soa}
; RUN: sed 's/;USE/call void @llvm.memcpy(ptr %out, ptr %holder, i64 16, i1 0)/' %s | %{soa}
; RUN: sed 's/;USE/call void @unknown(ptr byval([2 x ptr]) %holder)/' %s | %{soa}
; RUN: sed 's/;USE/call void @publish(ptr %holder)/' %s | %{soa}
; RUN: sed 's/;USE/%q = alloca ptr store ptr %block, ptr %q call void @publish(ptr %q)/' %s | %{soa}
; RUN: sed 's/;USE/store ptr %block, ptr addrspace(1) null/' %s | %{soa}
; RUN: sed 's/;USE/call void @llvm.memcpy(ptr addrspace(1) null, ptr %holder, i64 16, i1 0)/' %s | %{soa}

; The holder gets something that is no known pointer.
; RUN: sed 's/;USE/store i32 1, ptr %middle/' %s | %{soa}
; RUN: sed 's/;USE/store double 1.0, ptr %holder/' %s | %{soa}
; RUN: sed 's/;USE/call void @llvm.memcpy(ptr %holder, ptr %out, i64 8, i1 0)/' %s | %{soa}
; RUN: sed 's/;USE/%q = getelementptr i8, ptr null, i64 %n store ptr %q, ptr %holder/' %s | %{soa}
; RUN: sed 's/;USE/%q = va_arg ptr %out, ptr store ptr %q, ptr %holder/' %s | %{soa}
; RUN: sed 's/;USE/%q = getelementptr i8, ptr null, i64 4096 store ptr %q, ptr %holder/' %s | %{soa}
; RUN: sed 's/;USE/%q = trunc i64 %n to i32 %r = inttoptr i32 %q to ptr store ptr %r, ptr %holder/' %s | %{soa}
; RUN: sed 's/;USE/%q = load ptr, ptr addrspace(1) inttoptr (i64 8 to ptr addrspace(1)) store ptr %q, ptr %holder/' %s | %{soa}

; The address becomes a number, or leaves its address space.
; RUN: sed 's/;USE/ptrtoint ptr %block to i32/' %s | %{soa}
; RUN: sed 's/;USE/getelementptr i8, ptr %out, i64 %number/' %s | %{soa}
; RUN: sed 's/;USE/%q = sub i64 %number, %n store i64 %q, ptr %out/' %s | %{soa}
; RUN: sed 's/;USE/%q = sub i64 0, %number store i64 %q, ptr %out/' %s | %{soa}
; RUN: sed 's/;USE/call void %block()/' %s | %{soa}
; RUN: sed 's/;USE/%q = sub i64 %number, 0 store i64 %q, ptr %out/' %s | %{soa}

; If @kept is null by then, the distance from it is the address itself.
; DEFINE: %{gap} = %q = load ptr, ptr @kept %r = ptrtoint ptr %q to i64 %gap = sub i64 %number, %r
; RUN: sed 's/;USE/%{gap} store i64 %gap, ptr %out/' %s | %{soa} --check-prefix=SPLIT
; RUN: sed 's/;USE/%{gap} %u = getelementptr i8, ptr null, i64 %gap load i8, ptr %u/' %s | %{soa}

; A local function is not called as it is declared, or does not show what it does.
; RUN: sed 's/;USE/call void @ignore(ptr %block) [ "tag"(ptr %block) ]/' %s | %{soa}
; RUN: sed 's/;USE/call void @clear(ptr %out)/' %s | %{soa}
; RUN: sed 's/;END/@other = alias void (ptr, i64), ptr @clear/' %s | %{soa}
; RUN: sed 's/;USE/call void @clear(ptr @clear, i64 0)/' %s | %{soa}
; RUN: sed 's/;USE/call void @clear(ptr %out, i64 %n) [ "tag"() ]/' %s | %{soa}
; RUN: sed 's/;USE/call void @subscribe(ptr %block, ptr @subscribe)/' %s | %{soa}
; RUN: sed 's/;USE/call void @subscribe(ptr %block, ptr null)/' %s | %{soa} --check-prefix=SPLIT
; RUN: sed '/^define.*@ignore/s/{/naked {/; s/;USE/call void @ignore(ptr %block)/' %s | %{soa}

; The holder is a variable that others can reach.
; RUN: sed '/^@kept/s/$/, section "named"/' %s | %{soa}
; RUN: sed '/^@kept/s/global/externally_initialized global/' %s | %{soa}
; RUN: sed 's/;END/@other = alias ptr, ptr @kept/' %s | %{soa}

; An access has no known field, or the block cannot grow.
; RUN: sed 's/;USE/%q = getelementptr i8, ptr %block, i64 %byte load i64, ptr %q/' %s | %{soa}
; RUN: sed 's/;USE/%q = getelementptr i64, ptr %block, i64 %n call void @peek(ptr %q)/' %s | %{soa}
; RUN: sed 's/;USE/%q = getelementptr i8, ptr %block, i64 8 call void @peek(ptr %q) call void @peek(ptr %block)/' %s | %{soa}
; RUN: sed 's/;USE/%q = getelementptr i8, ptr %block, i64 24 call void @peek(ptr %block) call void @peek(ptr %q)/' %s | %{soa}
; RUN: sed 's/;USE/call void @unknown(ptr byval([4096 x i64]) %block)/' %s | %{soa}
; RUN: sed 's/;USE/%q = mul i64 %n, 24 %r = getelementptr i8, ptr %block, i64 %q load i8, ptr %r/' %s | %{soa}
; RUN: sed 's/;USE/%q = mul nsw i64 %n, 24 %u = or i64 %q, 8 %r = getelementptr i8, ptr %block, i64 %u load i8, ptr %r/' %s | %{soa}
; RUN: sed 's/@calloc(i64 %n, i64 24)/@aligned_alloc(i64 4, i64 %n)/' %s | %{soa}
; RUN: sed 's/@calloc(i64 %n, i64 24)/@aligned_alloc(i64 24, i64 %n)/' %s | %{soa}
; RUN: sed '/^define.*@f/s/{/noinline optnone {/' %s | %{soa}
; RUN: sed '/^define.*@clear/s/{/personality ptr @__CxxFrameHandler3 {/' %s | %{soa}

; A pointer walks over the fields, or chooses between two of them.
; RUN: sed 's/;USE/br label %w w: %q = phi ptr [%block, %0], [%r, %w] %u = load i1, ptr %q %r = getelementptr i8, ptr %q, i64 8 br i1 %u, label %w, label %x x:/' %s | %{soa}
; RUN: sed 's/;USE/%q = getelementptr i8, ptr %block, i64 8 %r = trunc i64 %n to i1 %u = select i1 %r, ptr %block, ptr %q load i8, ptr %u/' %s | %{soa}

; A subscript must keep a plain access inside one element. Its bounds in bytes may overflow.
; DEFINE: %{inner} = %q = getelementptr i8, ptr %block, i64 8 %r = getelementptr i64, ptr %q, i64 %k
; RUN: sed 's/;USE/%k = and i64 %n, 1 %{inner} load i64, ptr %r/' %s | %{soa} --check-prefix=SPLIT
; RUN: sed 's/;USE/%k = and i64 %n, 1 %{inner} call void @unknown(ptr byval(i64) %r)/' %s | %{soa}
; RUN: sed 's/;USE/%k = and i64 %n, 1 %{inner} load i128, ptr %r/' %s | %{soa}
; RUN: sed 's/;USE/%k = call i64 @llvm.smin(i64 %n, i64 0) %{inner} load i64, ptr %r/' %s | %{soa}
; RUN: sed 's/;USE/%k = call i64 @llvm.smax(i64 %n, i64 0) %{inner} load i64, ptr %r/' %s | %{soa}

; An offset or a step overflows 64 bits, or depends on the machine.
; RUN: sed 's/;USE/%q = getelementptr i64, ptr %block, i64 u0x2000000000000001 load i8, ptr %q/' %s | %{soa}
; RUN: sed 's/;USE/%q = mul nsw i64 %n, 244140625 %r = mul nsw i64 %q, 244140625 %k = mul nsw i64 %r, 328 %u = getelementptr i8, ptr %block, i64 %k load i8, ptr %u/' %s | %{soa}
; RUN: sed 's/;USE/%q = getelementptr <vscale x 3 x i64>, ptr %block, i64 1 load i8, ptr %q/' %s | %{soa}

; A pointer is wider than its index, so it does not fit in a word.
; RUN: sed 's/e-m:e-/&p:128:128:128:64-/' %s | %{soa}

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%record = type { i32, [3 x i32], i64 }
@kept = internal global ptr null

; SPLIT: soa.capacity
; CHECK: define void @f
; CHECK-NOT: soa.capacity
define void @f(i64 %n, ptr %out) {
  %holder = alloca [2 x ptr]
  %middle = getelementptr i8, ptr %holder, i64 4
  %block = call ptr @calloc(i64 %n, i64 24)
  %number = ptrtoint ptr %block to i64
  %byte = and i64 %n, 31
  store ptr %block, ptr %holder
  store ptr %block, ptr @kept
  ;USE
  %held = load ptr, ptr %holder
  call void @clear(ptr %held, i64 %n)
  ret void
}

define internal void @clear(ptr %array, i64 %n) {
entry:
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

define internal void @peek(ptr %element) {
  %first = load i32, ptr %element
  ret void
}

define internal void @ignore(ptr %unused) {
  ret void
}

define internal void @publish(ptr %holder) {
  call void @unknown(ptr %holder)
  ret void
}

define internal void @subscribe(ptr %array, ptr %callback) {
  %first = load i32, ptr %array
  call void @unknown(ptr %callback)
  ret void
}

declare void @unknown(ptr)
declare ptr @calloc(i64, i64)
declare ptr @aligned_alloc(i64, i64)
declare i32 @__CxxFrameHandler3(...)
;END
