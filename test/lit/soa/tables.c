// A pointer is followed through a table, whatever types store, copy and load it.
// DEFINE: %{ir} = clang --target=x86_64-linux-gnu -O1 -Xclang -disable-llvm-passes -S -emit-llvm -o - %s
// DEFINE: %{soa} = %weft_opt -passes='function(sroa),weft-soa' -disable-output \
// DEFINE:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 | FileCheck %s
// RUN: %{ir} -D'USE=table[i] = bodies; keep(copy[j])' | %{soa} --check-prefix=SPLIT
// RUN: %{ir} -D'USE=table[i] = bodies; keep(((Untyped *)table)[j])' | %{soa}
// RUN: %{ir} -D'USE=((Untyped *)table)[i] = bodies; keep(table[j])' | %{soa}
// RUN: %{ir} -D'USE=table[i] = bodies; __builtin_memcpy(copy, table, sizeof copy); keep(copy[5])' | %{soa}
#include "Inputs/body.h"

typedef Body *__attribute__((may_alias)) Untyped;
static Body bodies[10000], *table[8], *copy[8];
void keep(Body *);

// SPLIT: split the array
// CHECK: not split{{.*}} (struct-array-passed)
void grow(int n) { GROW(bodies, n); }

void use(int i, int j) { USE; }
