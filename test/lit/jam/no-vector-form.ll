; for (j ...) for (k ...) sum[j] += f(a[k][j]);
; Each run puts in an operation that has no exact form on vectors, or may trap in an unused lane.

; DEFINE: %{jam} = %weft_opt -passes=weft-jam -weft-force -S | FileCheck %s
; RUN: cat %s | %{jam} --check-prefix=LANES
; RUN: sed 's/xor i64 %x, 5/udiv i64 5, %odd/' %s | %{jam}
; RUN: sed 's/xor i64 %x, 5/call i64 @llvm.bswap.i64(i64 %x)/' %s | %{jam}
; RUN: sed 's/xor i64 %x, 5/freeze i64 %x/' %s | %{jam}
; RUN: sed 's/xor i64 %x, 5/sdiv i64 %x, -1/' %s | %{jam}
; RUN: sed 's/xor i64 %x, 5/trunc i128 %wide to i64/' %s | %{jam}
; RUN: sed 's/xor i64 %x, 5/bitcast double %rest to i64/' %s | %{jam}

target triple = "x86_64-unknown-linux-gnu"

; LANES: xor <{{[0-9]+}} x i64>
; CHECK: define void @f
; CHECK-NOT: x i64>
define void @f(ptr noalias %sums, ptr noalias %a) "target-cpu"="x86-64-v3" {
entry:
  br label %for.j
for.j:
  %j = phi i64 [ 0, %entry ], [ %j.next, %after.k ]
  %cell = getelementptr inbounds i64, ptr %sums, i64 %j
  br label %for.k
for.k:
  %k = phi i64 [ 0, %for.j ], [ %k.next, %for.k ]
  %at = getelementptr inbounds [128 x i64], ptr %a, i64 %k, i64 %j
  %x = load i64, ptr %at
  %odd = or i64 %x, 1
  %wide = zext i64 %x to i128
  %real = bitcast i64 %x to double
  %rest = frem double %real, 3.0
  %term = xor i64 %x, 5
  %old = load i64, ptr %cell
  %half = lshr i64 %old, 1
  %new = add i64 %half, %term
  store i64 %new, ptr %cell
  %k.next = add nsw i64 %k, 1
  %k.more = icmp slt i64 %k.next, 100
  br i1 %k.more, label %for.k, label %after.k
after.k:
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, 90
  br i1 %j.more, label %for.j, label %after.j
after.j:
  ret void
}
