// RUN: clang --target=x86_64-linux-gnu -O2 -Xclang -disable-llvm-passes -S -emit-llvm %s -o %t.ll
// RUN: %weft_opt -passes='function(sroa),weft-call-fuse' -verify-each -pass-remarks=weft -S %t.ll \
// RUN:   2>&1 | FileCheck %s --check-prefixes=CHECK,FUSED

// RUN: %fuse_calls -mllvm -weft-report-only %s -o - 2>&1 | FileCheck %s --check-prefixes=CHECK,KEPT
// RUN: %fuse_calls -mllvm -weft-disable=fuse %s -o - 2>&1 | FileCheck %s --check-prefix=KEPT
// RUN: %fuse_calls -mllvm -weft-skip-functions=chain %s -o - 2>&1 | FileCheck %s --check-prefix=KEPT
// RUN: %fuse_calls -O1 %s -o - 2>&1 | FileCheck %s --check-prefix=KEPT
// RUN: %fuse_calls -mllvm -weft-parallel %s -o - 2>&1 | FileCheck %s --check-prefixes=CHECK,THREADS

// Debug information and remarks change no code.
// RUN: %weft_clang -O3 -mllvm -inline-threshold=0 -c %s -o %t.o
// RUN: %weft_clang -O3 -mllvm -inline-threshold=0 -g -Rpass=weft -c %s -o %t.g.o 2>&1 | FileCheck %s
// RUN: llvm-objcopy -O binary -j .text %t.o %t.text && llvm-objcopy -O binary -j .text %t.g.o %t.g.text
// RUN: cmp %t.text %t.g.text
#include "Inputs/sweeps.h"

int tracing;

void scale(PARAMETERS) { if (tracing) note(); SCALE }
void chain(PARAMETERS) { scale(n, a, by); scale(n, a, -by); }

// CHECK: remark: {{.*}}fused 2 loops of 'scale'
// FUSED-LABEL: define {{.*}} @chain(
// FUSED: load i32, ptr @tracing
// KEPT-LABEL: define {{.*}} @chain(
// KEPT-NOT: @tracing
// THREADS-LABEL: define {{.*}} @chain(
// THREADS: call void @GOMP_parallel
