// The ways by which a constant gets to a multiply-add or a math call, which LLVM then folds to
// other bits than the machine computes. With data in its place, none of the loops is in danger.
// DEFINE: %{ir} = %as_written --target=x86_64-linux-gnu -fno-math-errno %s
// DEFINE: %{nest} = %lift -passes=sroa,simplifycfg,weft-nest -disable-output 2>&1
// RUN: %{ir} -D'KNOWN(value)=value' -DTABLE=table | %{nest} | FileCheck %s
// RUN: %{ir} -D'KNOWN(value)=data' -DTABLE=y | %{nest} \
// RUN:   | FileCheck %s --check-prefix=DATA --implicit-check-not=early-rounding
// DATA: rebuilt

struct holder { double *data; long first; };
static const double table[8] = {0.3, 0.1, 0.3};
double acos(double);

#define CASE(name) void name(long n, int m, double data, char *a, struct holder *h, \
                             double *restrict r, double *x, double *y)
#define FOR(i) for (long i = 0; i < n; i++)
#define SHORT(k) for (long k = 0; k < 8; k++)
#define FAR(p) (__attribute__((address_space(1))) double *)(p)
#define C KNOWN(0.3)
#define USE(v) ((v) * 0.7 - 0.21)

// Two addresses may turn out to be one.
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(widened_index) { x[m] = C; FOR(i) { a[i] = 1; r[i] = USE(x[m]); } }
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(loaded_index) { FOR(i) { x[i + h->first] = C; a[i] = 1; r[i] = USE(x[i + h->first]); } }
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(loaded_array) { FOR(i) { h->data[i] = C; a[i] = 1; r[i] = USE(h->data[i]); } }
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(loaded_around) { *h->data = C; FOR(i) a[i] = 1; *r = USE(*h->data); }
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(loaded_inside) { *h->data = C; FOR(i) { a[i] = 1; r[i] = USE(*h->data); } }
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(loaded_before) { *h->data = C; *a = 1; double *p = h->data; FOR(i) r[i] = USE(*p); }
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(loaded_ahead) { double *p = h->data; FOR(i) { *h->data = C; a[i] = 1; r[i] = USE(*p); p = h->data; } }

// A short loop reads one element that is set.
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(short_loaded) { h->data[5] = C; SHORT(k) { a[k] = 1; r[k] = USE(h->data[k]); } }
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(short_number) { ((double *)n)[5] = C; SHORT(k) r[k] = USE(((double *)n)[k]); }
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(short_row) { double (*rows)[8] = (void *)x; rows[1][5] = C; SHORT(k) r[k] = USE(rows[1][k]); }

// It reads a table, or starts from a constant.
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(short_table) { SHORT(k) r[k] = USE(TABLE[k]); }
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(short_start) { double v = C; SHORT(k) { r[k] = USE(v); v += x[k]; } }
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(short_loaded_start) { *x = C; double v = *x; SHORT(k) r[k] = v = USE(v); }
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(short_cell) { *x = C; SHORT(k) r[k] = *x = USE(*x); }

// Fills and copies.
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(filled) { __builtin_memset(x, KNOWN(63), 32); FOR(i) a[i] = 1; *r = USE(x[2]); }
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(filled_from_cell) { *a = KNOWN(63); __builtin_memset(x, *a, 32); FOR(i) a[i] = 1; *r = USE(x[2]); }
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(copied) { __builtin_memcpy(x, TABLE, 32); FOR(i) a[i] = 1; *r = USE(x[2]); }

// One side of a choice.
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(stored_branch) { FOR(i) { *x = r[i] > 0 ? C : y[i]; a[i] = 1; r[i] = USE(*x); } }
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(stored_select) { FOR(i) { *x = r[i] > 0 ? C : data; a[i] = 1; r[i] = USE(*x); } }
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(loaded_select) { *x = C; double v = *x; FOR(i) r[i] = USE(r[i] > 0 ? v : data); }

// A later iteration reads what an earlier one has stored.
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(later_cell) { FOR(i) { r[i] = USE(*x); *x = C; } }
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(later_element) { FOR(i) { r[i] = USE(x[i]); x[i + 1] = C; } }
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(later_loaded) { FOR(i) { r[i] = USE(*h->data); a[i] = 1; *h->data = C; } }
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(later_cast) { FOR(i) { r[i] = USE(*FAR(h->data)); a[i] = 1; *FAR(h->data) = C; } }
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(later_row) { FOR(i) { long j = 0; do r[j] = USE(*x); while (++j < n); *x = C; } }
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(later_register) { double v = data; *x = C; FOR(i) { r[i] = USE(v); v = *x; } }

// Other stores to the cell do not make up for the constant.
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(also_data) { FOR(i) { *x = C; a[i] = 1; r[i] = USE(*x); *x = y[i]; } }
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(also_zero) { *x = 0; if (m) *x = C; FOR(i) r[i] = USE(*x); }

// Zero is harmless only as a factor.
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(math_call) { *x = C; FOR(i) r[i] = acos(*x); }
// CHECK: :[[@LINE+1]]:{{.*}}(early-rounding)
CASE(math_of_zero) { *x = KNOWN(0); FOR(i) r[i] = acos(*x); }
