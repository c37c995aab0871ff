; for (j ...) for (k ...) if (y[j] + a[k][j] > x[k]) y[j] = f(x[k]);
; Vector code computes f even if no lane passes. Each run puts in an f that is safe only where the
; source computes it: there its operand is not poison.

; DEFINE: %{jam} = %weft_opt -passes=weft-jam -weft-force -S | FileCheck %s
; RUN: cat %s | %{jam} --check-prefix=LANES
; RUN: sed 's/xor i64 %odd, 5/load i64, ptr %either, align 8/' %s | %{jam}
; RUN: sed 's/xor i64 %odd, 5/udiv i64 5, %odd/' %s | %{jam}

target triple = "x86_64-unknown-linux-gnu"

@one = global i64 1, align 8
@other = global i64 2, align 8

; LANES: icmp sgt <{{[0-9]+}} x i64>
; CHECK: define void @f
; CHECK-NOT: x i64>
define void @f(ptr noalias %y, ptr noalias %a, ptr noalias %x) "target-cpu"="x86-64-v3" {
entry:
  br label %for.j
for.j:
  %j = phi i64 [ 0, %entry ], [ %j.next, %after.k ]
  %y.j = getelementptr inbounds i64, ptr %y, i64 %j
  br label %for.k
for.k:
  %k = phi i64 [ 0, %for.j ], [ %k.next, %latch ]
  %at = getelementptr inbounds [128 x i64], ptr %a, i64 %k, i64 %j
  %term = load i64, ptr %at
  %old = load i64, ptr %y.j
  %sum = add i64 %old, %term
  %x.k = getelementptr inbounds i64, ptr %x, i64 %k
  %limit = load i64, ptr %x.k
  %passes = icmp sgt i64 %sum, %limit
  br i1 %passes, label %side, label %latch
side:
  %twice = shl nsw i64 %limit, 1
  %odd = or i64 %twice, 1
  %small = icmp slt i64 %twice, 9
  %either = select i1 %small, ptr @one, ptr @other
  %new = xor i64 %odd, 5
  store i64 %new, ptr %y.j
  br label %latch
latch:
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
