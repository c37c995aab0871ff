// What turns the pass on and off.
// DEFINE: %{cc} = %weft_clang --target=x86_64-linux-gnu -S -emit-llvm -o - %s
// RUN: %{cc} -O2 | FileCheck %s --check-prefixes=SPLIT,SMALL
// RUN: %{cc} -O2 -mllvm -weft-force | FileCheck %s --check-prefixes=SPLIT,FORCED
// RUN: %{cc} -O1 | FileCheck %s --check-prefix=KEPT
// RUN: %{cc} -Os | FileCheck %s --check-prefix=KEPT
// RUN: %{cc} -O2 -mllvm -weft-disable=soa | FileCheck %s --check-prefix=KEPT
// RUN: %{cc} -O2 -fsanitize=thread | FileCheck %s --check-prefix=KEPT
// RUN: %{cc} -O2 -m32 | FileCheck %s --check-prefix=KEPT
// RUN: %{cc} -O2 -mllvm -weft-report-only -Rpass=weft-soa 2>%t \
// RUN:   | FileCheck %s --check-prefix=KEPT
// RUN: FileCheck %s --check-prefix=ADVICE < %t
#include "Inputs/body.h"

// SPLIT: @bodies = {{.*}} <{ [80000 x i8], [240000 x i8] }> zeroinitializer
// KEPT: @bodies = {{.*}} [10000 x %struct.Body] zeroinitializer
// SMALL: @tiny = {{.*}} [100 x %struct.Body] zeroinitializer
// FORCED: @tiny = {{.*}} <{ [800 x i8], [2400 x i8] }> zeroinitializer
// ADVICE: remark: split the array of 'Body' into 2 arrays, so that this loop walks over only the field at offset 0 (8 of 32 bytes)
static Body bodies[10000], tiny[100];

void grow(int n) { GROW(bodies, n); }
void grow_tiny(int n) { GROW(tiny, n); }
