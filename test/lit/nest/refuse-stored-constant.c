// LLVM will forward the constant and fold the multiply-add, although the two addresses are not yet one.
// RUN: %as_written --target=x86_64-linux-gnu %s \
// RUN:   | %lift -passes=sroa,simplifycfg,weft-nest -disable-output 2>&1 | FileCheck %s
#include "Inputs/kernels.h"

#define STORE_AND_READ(at) FOR(i) FOR(j) { x[i + 1] = 0.3; b[j] = x[at] * 0.7 - 0.21; }
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(same_element) { STORE_AND_READ(i + 1) }
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
CASE(other_element) { STORE_AND_READ(j + m) }

// A guard for the first loop would take the address of `b`, which could then be `a`.
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(other_loop) { FOR(i) b[i] += h->begin[i];
  double *cell = *(double **)a;
  *cell = 0.3;
  b[m] = 1;
  *x = *cell * 0.7 - 0.21;
}

// LLVM hands the stored value to the next iteration, and peels the first.
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(next_iteration) { FOR(i) { x[i + 1] = 0.3; b[i] = x[i] * 0.7 - 0.21; } }
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(first_element) { double v = m; x[0] = 0.3; FOR(i) { b[i] = x[i] * 0.7 - 0.21; x[i + 1] = v; } }
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
CASE(running_element) { x[0] = 0.3; FOR(i) x[i + 1] = x[i] * 0.7 - 0.21; }

// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(start_value) { double v = 0.3, later = m; FOR(i) { b[i] = v * 0.7 - 0.21; v = later; } }
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(loaded_start) { double later = m; *x = 0.3; double v = *x; FOR(i) { b[i] = v * 0.7 - 0.21; v = later; } }
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(start_in_cell) { double later = m; *x = 0.3; FOR(i) { b[i] = *x * 0.7 - 0.21; *x = later; } }
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
CASE(running_value) { double v = 0.3; FOR(i) { v = v * 0.7 - 0.21; b[i] = v; } }

// The vectorizer would make a select of the branch.
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(one_side) { FOR(i) b[i] = (b[i] > 0 ? x[i] : 0.3) * 0.7 - 0.21; }
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
CASE(one_side_of_sum) { FOR(i) b[i] += (b[i] > 0 ? x[i] : 0.3) * 0.7; }

// An index becomes constant if its loop is unrolled.
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(short_reader) { x[5] = 0.3; FOR(i) for (long k = 0; k < 8; k++) b[i * 8 + k] = x[k] * 0.7 - 0.21; }
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
CASE(long_reader) { x[5] = 0.3; FOR(i) for (long k = 0; k < 8; k++) b[i * 8 + k] = x[i + k] * 0.7 - 0.21; }
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(short_writer) { for (long k = 0; k < 8; k++) x[k] = 0.3; *b = x[5] * 0.7 - 0.21; }
// CHECK: :[[@LINE+1]]:{{.*}}rebuilt
CASE(long_writer) { FOR(k) x[k] = 0.3; *b = x[5] * 0.7 - 0.21; }
