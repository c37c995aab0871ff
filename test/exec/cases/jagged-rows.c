/* The guard scans the tables of rows, but no further than the source goes. */
// weft-expect: ^1[0-9]:.*reordered loops \(j, i\)
#include "fence.h"

enum { N = 96 };

struct row {
  double *begin, *end;
};

KERNEL void add(long n, double **out, double **a) {
  for (long j = 0; j < n; j++)
    for (long i = 1; i < n; i++)
      out[i][j] += a[i - 1][j];
}

/* An empty row of `a` needs no entry in the table `out`. */
KERNEL void spread(long n, double **out, const struct row *a, double *restrict across) {
  for (long i = 0; i < n; i++)
    for (long j = 0; j < a[i].end - a[i].begin; j++) {
      out[i][j] = 1;
      across[j * N + i] = a[i].begin[j];
    }
}

/* Nor does a row after one that is too short. */
KERNEL void checked(long n, long m, const struct row *a, const struct row *b,
                    double *restrict across) {
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++) {
      if (j >= a[i].end - a[i].begin || j >= b[i].end - b[i].begin)
        fail();
      across[j * N + i] = a[i].begin[j] + b[i].begin[j];
    }
}

/* That the table is restrict says nothing of its rows. */
KERNEL void gather(long n, const struct row *restrict a, double *across) {
  for (long j = 0; j < n; j++)
    for (long i = 0; i < n; i++)
      across[i * N + j] += a[i].begin[j];
}

KERNEL void scatter(long n, const struct row *restrict a, const double *across) {
  for (long j = 0; j < n; j++)
    for (long i = 0; i < n; i++) {
      double value = across[i * N + j];
      a[i].begin[j] = value + 1;
    }
}

static double memory[3][N][N];

static double **table(int which, int count) {
  double **rows = fenced(count * sizeof *rows);
  for (int i = 0; i < count; i++)
    rows[i] = memory[which][i * 7 % N];
  return rows;
}

static struct row *sized_table(int which, int count, int full) {
  struct row *rows = fenced(count * sizeof *rows);
  for (int i = 0; i < count; i++)
    rows[i] = (struct row){memory[which][i], memory[which][i] + (i < full ? N : 0)};
  return rows;
}

int main(void) {
  double *all = &memory[0][0][0], *across = &memory[2][0][0];
  for (int i = 0; i < 3 * N * N; i++)
    all[i] = case_random();
  long n = case_opaque(N);
  double **out = table(0, N), **a = table(1, N);
  add(n, out, a);
  /* One row overlaps a row of the other table, and then one of its own. */
  a[40] = out[50] + 1;
  add(n, out, a);
  out[3] = out[80] + 1;
  add(n, out, table(1, N));

  /* The rows of one table fall between those of the other, and a late one overlaps. */
  double **rising = table(0, N), **falling = table(0, N);
  for (int i = 0; i < N; i++)
    rising[i] = all + 2 * i * N, falling[i] = all + (2 * (N - i) - 1) * N;
  falling[80] = rising[50] + 1;
  add(n, rising, falling);
  add(n, falling, rising);
  /* A row lies in the array without a table. */
  struct row *inside = sized_table(1, N, N);
  inside[40] = (struct row){across + 7 * N + 1, across + 8 * N + 1};
  gather(n, inside, across);
  scatter(n, inside, across);
  case_hash(memory, sizeof memory);

  spread(n, table(0, N), sized_table(1, N, N), across);
  spread(n, table(0, 5), sized_table(1, N, 5), across);
  case_hash(memory, sizeof memory);
  UNTIL_FAILURE(checked(n, n, sized_table(0, N, N), sized_table(1, N, N), across));
  UNTIL_FAILURE(checked(n, n, sized_table(0, 6, 6), sized_table(1, N, 5), across));
  case_hash(memory, sizeof memory);
  return case_finish();
}
