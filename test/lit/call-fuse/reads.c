// The guard reads a flag behind a pointer only once it knows that the source would.
// RUN: %fuse_calls %s -o %t.ll 2>&1 | FileCheck %s --implicit-check-not=remark:
// RUN: FileCheck %s --check-prefix=IR --input-file=%t.ll
#include "Inputs/sweeps.h"

void scale(const short *level, PARAMETERS) {
  if (!level)
    return;
  SCALE
  if (*level > 3)
    note();
}

// CHECK: :[[@LINE+1]]:{{.*}} fused 2 loops
void chain(const short *level, PARAMETERS) { scale(level, n, a, by); scale(level, n, a, -by); }

// IR-LABEL: define {{.*}} @chain(
// IR-NOT: load i16
// IR: icmp {{eq|ne}} ptr {{.*}}, null
// IR-NOT: load i16
// IR: br i1
// IR: load i16
