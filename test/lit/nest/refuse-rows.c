// Tables of rows, and swapped buffers, for which the guard could not vouch.

// RUN: %weft_clang --target=x86_64-linux-gnu -O2 -g -S -emit-llvm -o /dev/null %s \
// RUN:   -mllvm -weft-force -Rpass=weft -Rpass-missed=weft \
// RUN:   -fno-caret-diagnostics 2>&1 | FileCheck %s

struct row { double *begin, *end, *limit; };
#define FOR(i) for (long i = 0; i < n; i++)
#define CASE(name) void name(long n, double **a, double **b, const unsigned char *restrict on, double (*restrict out)[99])
#define SIZED(name) void name(long n, struct row *a, struct row *b, const char *restrict on, double (*restrict out)[99])

// CHECK: :[[@LINE+1]]:{{.*}}reordered loops
CASE(plain) { FOR(j) FOR(i) out[i][j] = a[i][j]; }
// CHECK: :[[@LINE+1]]:{{.*}}(dependence)
CASE(handed_on) { FOR(j) { double *above = a[0]; FOR(i) { double *row = a[i + 1]; row[j] = above[j + 1]; above = row; } } }

// Only data says whether the source reads these entries.
// CHECK: :[[@LINE+1]]:{{.*}}(reloaded-under-condition)
CASE(other_table) { FOR(j) FOR(i) { out[i][j] = a[i][j]; if (on[j]) out[i][j] += b[i][j]; } }
// CHECK: :[[@LINE+1]]:{{.*}}(reloaded-under-condition)
CASE(other_row) { FOR(j) FOR(i) { out[i][j] = a[i][j]; if (on[j]) out[i][j] += a[i + n][j]; } }
// CHECK: :[[@LINE+1]]:{{.*}}(pointer-varies)
CASE(picked_row) { FOR(j) FOR(i) a[on[i]][j] < 0 ? (out[i][j] = 1) : (out[i][j] = 2), ((char*)b)[i*99+j] = 0; }

// A row that is handed on must start as the entry before.
// CHECK: :[[@LINE+1]]:{{.*}}(pointer-varies)
CASE(first_from_other_table) { FOR(j) { double *above = b[0]; FOR(i) { double *row = a[i + 1]; row[j] = above[j + 1]; above = row; } } }
// CHECK: :[[@LINE+1]]:{{.*}}(pointer-varies)
CASE(first_from_other_row) { FOR(j) { double *above = a[5]; FOR(i) { double *row = a[i + 1]; row[j] = above[j + 1]; above = row; } } }
// CHECK: :[[@LINE+1]]:{{.*}}(pointer-varies)
CASE(replaced_first) { double *above = a[0]; a[0] = b[0]; FOR(i) { double *row = a[i + 1]; FOR(j) row[j] = above[j + 1] + out[j][i]; above = row; } }

// The entries do not lie a short, fixed way apart.
// CHECK: :[[@LINE+1]]:{{.*}}(pointer-varies)
CASE(table_of_tables) { FOR(j) FOR(i) ((double ***)a)[j][i][j] = 1; }
// CHECK: :[[@LINE+1]]:{{.*}}(pointer-varies)
CASE(halved_row) { FOR(j) FOR(i) a[i / 2][j] += 1; }
// CHECK: :[[@LINE+1]]:{{.*}}(pointer-varies)
CASE(scaled_row) { FOR(j) FOR(i) a[i * n][j] += 1; }
// CHECK: :[[@LINE+1]]:{{.*}}(pointer-varies)
CASE(far_rows) { FOR(j) FOR(i) a[i * 10000][j] += 1; }

// These are no lengths that the scan could test.
// CHECK: :[[@LINE+1]]:{{.*}}(loop-under-condition)
SIZED(capacity) { FOR(i) for (long j = 0; j < a[i].limit - a[i].begin; j++) out[j][i] = a[i].begin[j]; }
// CHECK: :[[@LINE+1]]:{{.*}}(bound-not-affine)
SIZED(length_only) { FOR(i) for (long j = 0; j < a[i].end - a[i].begin; j++) out[j][i] = 1; }
// CHECK: :[[@LINE+1]]:{{.*}}(bound-not-affine)
SIZED(length_if) { FOR(i) FOR(j) { out[j][i] = a[i].begin[j]; if (on[j] && j < a[i].end - a[i].begin) out[j][i] /= 3; } }

// One ring of different buffers may be swapped, and holds no table.
// CHECK: :[[@LINE+1]]:{{.*}}(pointer-varies)
void two_rings(long n, double *u, double *v, double *x, double *y) { FOR(t) { FOR(i) v[i] = u[i + 1] + x[i], y[i] = x[i + 1]; double *s = u; u = v; v = s; s = x; x = y; y = s; } }
// CHECK: :[[@LINE+1]]:{{.*}}(pointer-varies)
void looked_up(long n, unsigned char *u, unsigned char *v) { FOR(t) { FOR(i) v[i] = u[u[i]]; unsigned char *s = u; u = v; v = s; } }
