// A short row of one table may keep the source from the later entries of another.
// The guard can scan both only if something vouches for the entries of the first.

// RUN: %weft_clang --target=x86_64-linux-gnu -O2 -g -S -emit-llvm -o /dev/null %s \
// RUN:   -mllvm -weft-force -Rpass=weft -Rpass-missed=weft \
// RUN:   -fno-caret-diagnostics 2>&1 | FileCheck %s

struct row { double *begin, *end; };
#define CASE(name) void name(long n, const struct row *a, const struct row *a_end, const struct row *b, \
                             const struct row *other, long *restrict size, double (*restrict c)[99])
#define ROW(j, row) for (long j = 0; j < (row).end - (row).begin; j++)
#define PRODUCT(factor) for (long i = 0; i < n; i++) ROW(k, a[i]) ROW(j, b[k]) c[i][j] += (factor) * b[k].begin[j]
#define TWO_ROWS a[i].begin[k] + a[i + 1].begin[k]

// The source asks for the length of each row that it uses.
// CHECK: :[[@LINE+1]]:{{.*}}all rows are equally long
CASE(own_row) { PRODUCT(a[i].begin[k]); }
// It reads a[n] only if some row of 'b' is not empty.
// CHECK: :[[@LINE+1]]:{{.*}}(reloaded-under-condition)
CASE(next_row) { PRODUCT(TWO_ROWS); }

// The size of the table shows that a[n] exists.
// CHECK: :[[@LINE+1]]:{{.*}}all rows are equally long
CASE(own_size) { *size = a_end - a; PRODUCT(TWO_ROWS); }
// The distance between two other pointers does not.
// CHECK: :[[@LINE+1]]:{{.*}}(reloaded-under-condition)
CASE(other_size) { *size = a_end - other; PRODUCT(TWO_ROWS); }
