; A function marked optnone stays as it is, and is rewritten without the mark.

; RUN: %weft_opt -passes=weft-nest -weft-force -S %s -o %t.after
; RUN: opt -S %s | diff - %t.after
; RUN: sed s/optnone// %s | %weft_opt -passes=weft-nest -weft-force -S \
; RUN:   | FileCheck %s

; for (j) for (i) a[i][j] = 1;
; CHECK: weft.fast:
define void @fill(ptr noalias %a) noinline optnone {
entry:
  br label %for.j

for.j:
  %j = phi i64 [ 0, %entry ], [ %j.next, %after.i ]
  br label %for.i

for.i:
  %i = phi i64 [ 0, %for.j ], [ %i.next, %for.i ]
  %a.i.j = getelementptr inbounds [128 x double], ptr %a, i64 %i, i64 %j
  store double 1.0, ptr %a.i.j
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 100
  br i1 %i.more, label %for.i, label %after.i

after.i:
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, 100
  br i1 %j.more, label %for.j, label %after.j

after.j:
  ret void
}
