; The guard compares the addresses of arrays that may overlap, to the byte, and
; of no others.

; RUN: %weft_opt -passes=weft-interchange -weft-force -S %s | FileCheck %s

; for (j) for (i) b[i][j] = a[i][j];   each spans (99 * 128 + 100) * 8 bytes
; CHECK-LABEL: define void @may_overlap(
; CHECK-DAG:   ptrtoint ptr %a
; CHECK-DAG:   ptrtoint ptr %b
; CHECK-COUNT-2: i64 102176
; CHECK:       br i1 {{.*}}, label %weft.fast, label %weft.original
define void @may_overlap(ptr %a, ptr %b) {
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

; The same with 'b' declared restrict.
; CHECK-LABEL: define void @restricted(
; CHECK-NOT:   ptrtoint
; CHECK:       weft.loop
define void @restricted(ptr %a, ptr noalias %b) {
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
