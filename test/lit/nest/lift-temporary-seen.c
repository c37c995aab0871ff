// An array is a temporary only if nothing outside the model can read it.
// DEFINE: %{print} = %weft_opt -passes='sroa,simplifycfg,print<weft-nest>' -weft-force -disable-output 2>&1
// RUN: %as_written --target=x86_64-linux-gnu %s | %{print} | FileCheck %s
// RUN: %as_written --target=x86_64-linux-gnu -fsanitize=address %s | %{print} \
// RUN:   | FileCheck %s --check-prefix=WATCHED --implicit-check-not=temporary
// RUN: %as_written --target=aarch64-linux-gnu -fsanitize=hwaddress %s | %{print} \
// RUN:   | FileCheck %s --check-prefix=WATCHED --implicit-check-not=temporary
#include "Inputs/kernels.h"

#define FILL for (long i = 0; i < 99; i++) t[i] = k[i] * 2
#define USE(other) for (long i = 0; i < 99; i++) x[i] = t[i] + other

// CHECK-LABEL: nest in plain
// CHECK: temporary
// WATCHED: nest in plain
CASE(plain) { long t[99]; FILL; USE(1); }

// CHECK-LABEL: nest in distance
// CHECK-NOT: temporary
CASE(distance) { long t[99], other = (long)a; FILL; USE(1); show((long)t - other); }
CASE(sum) { long t[99]; FILL; USE(1); show((long)t + m - (long)t); }
CASE(second_name) { long t[99], *u = t + 1; if (m) u = b, show(0); FILL; USE(u[i]); }
CASE(second_store) { long t[99], *u = t + 1; if (m) u = (long *)a, show(0); FILL; USE(1), u[i] = 0; }
CASE(as_cell) { long t[99], *u = t + 1; if (m) u = b, show(0); *u = 1; FILL; USE(k[i + *u]); }
CASE(of_rows) { long *t[2] = {b, b + n}; for (long i = 0; i < 2; i++) FOR(j) t[i][j] = 1; }

// A later run of the loops may find what an earlier one stored.
CASE(tangled) {
  long t[99];
  if (m)
    goto inside;
again:
  show(0);
inside:
  FILL;
  USE(1);
  if (k[m])
    goto again;
}

// CHECK-LABEL: nest in last
CASE(last) { FOR(i) b[i] = 0; }
