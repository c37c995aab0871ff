/* A short row keeps the source from memory that the guard must then not read either. */
// weft-expect: ^1[0-9]:.*reordered loops
#include "fence.h"

enum { N = 96 };

struct row {
  double *begin, *end;
};
struct table {
  struct row *begin, *end;
};

/* The source measures `a`, so the scan of that table cannot run past it. */
KERNEL void measured(long n, struct table a, const struct row *b, double *restrict across) {
  long count = a.end - a.begin;
  for (long i = 0; i < n; i++)
    for (long j = 0; j < n; j++) {
      if (i >= count || j >= a.begin[i].end - a.begin[i].begin ||
          i >= b[j].end - b[j].begin)
        fail();
      across[j * N + i] = a.begin[i].begin[j] + b[j].begin[i];
    }
}

/* Either table may end where the other has a short row. */
KERNEL void crossed(long n, const struct row *a, const struct row *b, double *restrict across) {
  for (long i = 0; i < n; i++)
    for (long j = 0; j < n; j++) {
      if (j >= a[i].end - a[i].begin || i >= b[j].end - b[j].begin)
        fail();
      across[j * N + i] = a[i].begin[j] + b[j].begin[i];
    }
}

struct holder {
  double *data;
};

/* Only the first row is not empty, so `to` is never read. */
KERNEL void pairs(long n, const struct row *a, double *restrict across, const struct holder *to) {
  for (long i = 0; i < n; i++) {
    const struct row *upper = &a[i], *lower = &a[n + i];
    for (long j = 0; j < upper->end - upper->begin; j++)
      across[j * N + i] = upper->begin[j];
    for (long j = 0; j < lower->end - lower->begin; j++)
      to->data[j * N + i] = lower->begin[j];
  }
}

static double memory[4][N][N];

static struct row *table(int which, int count, int full) {
  struct row *rows = fenced(count * sizeof *rows);
  for (int i = 0; i < count; i++)
    rows[i] = (struct row){memory[which][i % N], memory[which][i % N] + (i < full ? N : 0)};
  return rows;
}

int main(void) {
  double *all = &memory[0][0][0], *across = &memory[2][0][0];
  for (int i = 0; i < 4 * N * N; i++)
    all[i] = case_random();
  long n = case_opaque(N);
  for (int count = 6; count <= N; count += N - 6) {
    struct row *a = table(0, count, count), *b = table(1, N, count < N ? 9 : N);
    UNTIL_FAILURE(measured(n, (struct table){a, a + count}, b, across));
    case_hash(memory, sizeof memory);
    UNTIL_FAILURE(crossed(n, a, b, across));
    case_hash(memory, sizeof memory);
  }
  /* The source says that `a` has fewer rows than it goes on to ask for. */
  struct row *a = table(0, 5, 5);
  UNTIL_FAILURE(measured(n, (struct table){a, a + 5}, table(1, N, N), across));
  case_hash(memory, sizeof memory);

  pairs(n, table(0, 2 * N, 2 * N), across, &(struct holder){&memory[3][0][0]});
  pairs(n, table(1, 2 * N, 1), across, fenced(0));
  case_hash(memory, sizeof memory);
  return case_finish();
}
