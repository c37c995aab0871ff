// Reads that the model would lack, and that a write in another iteration may reach.
// RUN: %as_written --target=x86_64-linux-gnu %s \
// RUN:   | %lift -passes='inferattrs,function(sroa,simplifycfg,weft-nest)' -disable-output 2>&1 \
// RUN:   | FileCheck %s
#include "Inputs/kernels.h"

double sqrt(double);

// The read is ahead of this iteration's store, but not of later ones.
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
CASE(other_array) { FOR(i) { long *p = b + i; x[i] = (p + 1)[(unsigned char)k[i]]; } }
// CHECK: :[[@LINE+1]]:{{.*}}(subscript-not-affine)
CASE(further_on) { FOR(i) { long *p = b + i; *p = (p + 1)[(unsigned char)k[i]]; } }

// The source of a copy may be errno.
#define COPY(from) FOR(i) { x[i] = sqrt(x[i]); __builtin_memcpy(b + 4 * i, from + 4 * i, 32); }
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
CASE(copies_own) { COPY(k) }
// CHECK: :[[@LINE+1]]:{{.*}}(errno-visible)
CASE(copies_any) { COPY(a) }
