; RUN: %weft_opt -passes='weft-licm<no-version;no-unswitch>' %s \
; RUN:   -print-pipeline-passes -disable-output | FileCheck %s
; CHECK: weft-licm<no-unswitch;no-version>

; RUN: not %weft_opt -passes='weft-licm<fast>' -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=BAD
; BAD: unknown parameter 'fast'; the pass takes 'pipeline', 'no-unswitch' and 'no-version'
