// No variable through which a debugger would show the old layout has a
// location, and the code is the same with and without -g.
// DEFINE: %{cc} = %weft_clang --target=x86_64-linux-gnu -O2 -c %s
// RUN: %{cc} -g -o %t.g.o
// RUN: llvm-dwarfdump --name=table --name=bodies --name=holder --name=count %t.g.o \
// RUN:   | FileCheck %s --implicit-check-not=DW_AT_location
// RUN: %{cc} -o %t.o
// RUN: llvm-objcopy -O binary -j .text %t.g.o %t.g.text
// RUN: llvm-objcopy -O binary -j .text %t.o %t.text
// RUN: cmp %t.g.text %t.text
#include "Inputs/body.h"

struct Holder {
  Body *bodies;
  int size, counts[4];
};

// CHECK: DW_AT_name ("table")
static Body table[10000];
void grow_table(int n) { GROW(table, n); }

// CHECK: DW_AT_location
// CHECK: DW_AT_name ("count")
// CHECK: DW_AT_name ("bodies")
// CHECK: DW_AT_name ("holder")
LOCAL void grow(struct Holder *from) {
  GROW(from->bodies, from->size);
  from->counts[from->size & 3]++;
}

double run(int count) {
  Body *bodies = calloc(count, sizeof(Body));
  struct Holder holder = {bodies, count};
  grow(&holder);
  return bodies[holder.counts[1]].mass;
}
