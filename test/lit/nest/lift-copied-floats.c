// Some targets change a signalling NaN that is copied as a double.
// RUN: %as_written --target=x86_64-linux-gnu %s | %lift -passes=sroa,simplifycfg,weft-nest -S | FileCheck %s
#include "Inputs/kernels.h"

// CHECK: weft.fast:
// CHECK-NOT: load double
// CHECK: [[BITS:%.*]] = load i64
// CHECK: store i64 [[BITS]]
CASE(copy) { FOR(i) { __builtin_memcpy(x + 8 * i, k, 64); x[8 * i] = 1; } }
