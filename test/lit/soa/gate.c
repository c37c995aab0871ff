// Each split is one rewrite, at its hottest loop.
// DEFINE: %{cc} = %weft_clang --target=x86_64-linux-gnu -O2 -S -emit-llvm -o - %s
// RUN: %{cc} -mllvm -weft-skip-functions=second | FileCheck %s
// RUN: %{cc} -gline-tables-only -mllvm -weft-rewrite-limit=1 -Rpass=weft-soa \
// RUN:   -fno-caret-diagnostics 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=LIST --implicit-check-not=weft-soa < %t
#include "Inputs/body.h"

// CHECK: @one = {{.*}} <{ [80000 x i8], [240000 x i8] }>
// CHECK: @other = {{.*}} [10000 x %struct.Body]
static Body one[10000], other[10000];

// LIST: weft: making rewrite 1: weft-soa in first at {{.*}}gate.c:[[@LINE+2]]
// LIST: remark: split {{.*}}weft-soa
void first(int n) { GROW(one, n); }

// LIST: weft: NOT making rewrite 2: weft-soa in second
void second(int n) { GROW(other, n); }
