// A label whose address is taken is not copied, since the copy would have another address.
// RUN: %fuse_calls -mllvm -weft-force %s -o %t.ll 2>&1 | FileCheck %s --implicit-check-not=remark:
#include "Inputs/sweeps.h"

void *position;

void scale(PARAMETERS) { SCALE }
void marked(PARAMETERS) { here: position = &&here; SCALE }

void in_callee(PARAMETERS) { marked(n, a, by); scale(n, a, -by); }
void between(PARAMETERS) { scale(n, a, by); here: position = &&here; scale(n, a, -by); }

// CHECK: :[[@LINE+1]]:{{.*}} fused 2 loops
void behind(PARAMETERS) { scale(n, a, by); scale(n, a, -by); here: position = &&here; }
