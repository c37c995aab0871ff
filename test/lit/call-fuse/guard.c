// The flags are read once. One loop and the original calls follow, and no cold path is copied.
// RUN: %fuse_calls %s -o %t.ll 2>&1 | FileCheck %s --implicit-check-not=remark:
// RUN: FileCheck %s --check-prefix=IR --input-file=%t.ll
#include "Inputs/sweeps.h"

int tracing, copies = 1;

void scale(PARAMETERS) {
  if (tracing)
    note();
  SCALE
  if (copies > 1)
    note();
}

// CHECK: :[[@LINE+2]]:3: remark: fused 3 loops of 'scale', so {{.*}}; used when 'tracing' is 0, 'copies' is at most 1 and there are at least
void chain(long n, float *a, float x) {
  scale(n, a, x);
  scale(n, a, x + 1);
  scale(n, a, x + 2);
}

// IR-LABEL: define {{.*}} @chain(
// IR-DAG: load i32, ptr @tracing
// IR-DAG: load i32, ptr @copies
// IR-NOT: {{@tracing|@copies|@note|llvm.trap}}
// IR: call {{.*}} @[[FAST:chain[.a-z]*]](
// IR-NOT: {{@tracing|@copies|@note|llvm.trap}}
// IR-COUNT-3: call void @scale(
// IR-NOT: {{@tracing|@copies|@note|llvm.trap|call void @scale|^define}}
// IR: define internal {{.*}} @[[FAST]](
// IR-NOT: {{@tracing|@copies|@note|llvm.trap}}
// IR: store <4 x float>
// IR-NOT: {{@tracing|@copies|@note|llvm.trap}}
