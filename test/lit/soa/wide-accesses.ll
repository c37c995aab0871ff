; An access that LLVM has widened across fields is taken apart. An initializer
; is rearranged, unless that would cut an address.
; RUN: %weft_opt -passes=weft-soa -weft-force -S %s -pass-remarks-missed=weft-soa 2>%t | FileCheck %s
; RUN: FileCheck %s --check-prefix=REMARK < %t

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.Pair = type { i32, i32 }

; CHECK: @pairs = internal global <{ {{.*}} }> <{ i32 1, i32 3, [0 x i8] zeroinitializer, i32 2, i32 4,
; CHECK: @cut = internal global [2 x ptr]
; REMARK: in 'cut', whose definition cannot be rearranged{{.*}} (struct-array-storage)
@pairs = internal global [2 x %struct.Pair] [%struct.Pair { i32 1, i32 2 }, %struct.Pair { i32 3, i32 4 }]
@cut = internal global [2 x ptr] [ptr @whole, ptr null]

; for (i...) pairs[i].first = cut[i].first;
define void @sweep(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds %struct.Pair, ptr @cut, i64 %i
  %first = load i32, ptr %from
  %to = getelementptr inbounds %struct.Pair, ptr @pairs, i64 %i
  store i32 %first, ptr %to
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: define <2 x i32> @whole(
; CHECK-NOT: alloca
; CHECK-DAG: [[FIRST:%.*]] = getelementptr inbounds [4 x i8], ptr @pairs, i64 %i
; CHECK-DAG: [[SECOND:%.*]] = getelementptr inbounds [4 x i8], ptr getelementptr inbounds (i8, ptr @pairs, i64 8), i64 %i
; CHECK-DAG: load i32, ptr [[FIRST]], align 4
; CHECK-DAG: load i32, ptr [[SECOND]], align 4
define <2 x i32> @whole(i64 %i) {
  %element = getelementptr inbounds %struct.Pair, ptr @pairs, i64 %i
  %both = load <2 x i32>, ptr %element, align 8
  ret <2 x i32> %both
}

; The temporary stays for this type, and is written however constant the array is.
; CHECK-LABEL: define <64 x i1> @bits(
; CHECK: load <64 x i1>, ptr %soa.whole, align 8{{$}}
define <64 x i1> @bits(i64 %i) {
  %element = getelementptr inbounds %struct.Pair, ptr @pairs, i64 %i
  %all = load <64 x i1>, ptr %element, align 8, !invariant.load !{}
  ret <64 x i1> %all
}
