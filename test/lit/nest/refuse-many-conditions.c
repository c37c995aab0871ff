// Under many tests on data the source does little of the work that the cost model counts.
// RUN: %as_written --target=x86_64-linux-gnu %s | %weft_opt -passes=sroa,weft-nest -disable-output \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 | FileCheck %s
#include "Inputs/kernels.h"

#define AT(array) array[i * m + j]
#define WALK FOR(j) FOR(i) if (AT(k) > 0) if (AT(x) > 1) if (AT(b) != 7)
// CHECK: :[[@LINE+1]]:{{.*}}reordered
CASE(three) { WALK AT(b) = 1; }
// CHECK: :[[@LINE+1]]:{{.*}}(no-gain)
CASE(four) { WALK if (AT(k) < 99) AT(b) = 1; }
