// A distance that becomes a pointer again may lead to either end.
// DEFINE: %{cc} = %weft_clang --target=x86_64-linux-gnu -O2 -S -emit-llvm -o /dev/null %s \
// DEFINE:   -Rpass=weft-soa -Rpass-missed=weft-soa
// RUN: %{cc} -D'ADDRESS=(size_t)first + gap()' 2>&1 | FileCheck %s --check-prefix=KEPT
// RUN: %{cc} -D'ADDRESS=from_base()' 2>&1 | FileCheck %s --check-prefix=KEPT
// RUN: %{cc} -D'ADDRESS=second + (gap() > 0)' 2>&1 | FileCheck %s --check-prefix=SPLIT
#include "Inputs/body.h"

static Body first[10000], second[10000];
static Body *current = first, *next = second, *base;

void swap(void) {
  Body *old = current;
  current = next;
  next = old;
}
void set_base(void) { base = second; }

LOCAL long gap(void) { return (size_t)next - (size_t)current; }
LOCAL long from_base(void) { return (size_t)&second[5] - (size_t)base; }

// KEPT: remark: array of 'Body' not split
// SPLIT: remark: split the array of 'Body'
void grow(int n) { GROW(second, n); }

double peek(void) { return ((Body *)(ADDRESS))->x; }
