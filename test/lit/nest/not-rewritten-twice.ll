; Neither version of a nest is rewritten by a second run, as happens with link-
; time optimization.

; RUN: %weft_opt -passes=weft-nest -weft-force -S %s -o %t.once
; RUN: %weft_opt -passes=weft-nest,weft-nest -weft-force -S %s -o %t.twice
; RUN: diff %t.once %t.twice
; RUN: FileCheck %s < %t.twice

; for (j) for (i) b[i][j] = a[i][j];
; CHECK: weft.original:
define void @copy(ptr %a, ptr %b) {
entry:
  br label %for.j

for.j:
  %j = phi i64 [ 0, %entry ], [ %j.next, %after.i ]
  br label %for.i

for.i:
  %i = phi i64 [ 0, %for.j ], [ %i.next, %for.i ]
  %a.i.j = getelementptr inbounds [128 x double], ptr %a, i64 %i, i64 %j
  %x = load double, ptr %a.i.j
  %b.i.j = getelementptr inbounds [128 x double], ptr %b, i64 %i, i64 %j
  store double %x, ptr %b.i.j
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
