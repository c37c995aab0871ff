; In a function with debug information the call of a worker needs a location, also if the loops have none.
; RUN: %weft_opt -weft-parallel -weft-force -passes=weft-nest -S %s | FileCheck %s
; CHECK: call void @scale.weft.parallel({{.*}}), !dbg

target triple = "x86_64-unknown-linux-gnu"

define void @scale(ptr %a, i64 %n) !dbg !3 {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr double, ptr %a, i64 %i
  %old = load double, ptr %at
  %new = fmul double %old, %old
  store double %new, ptr %at
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %done

done:
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "scale.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "scale", file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
