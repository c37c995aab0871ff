/* LLVM rounds otherwise what it computes from a constant that it forwards, or gets by unrolling. */
// weft-expect: ^[0-9]*:.*made a version
#include "case.h"

enum { N = 300 };

struct state {
  double factor, sum;
  long n, first;
};

KERNEL void cell(long n, double *s, double *other, double *r) {
  for (long i = 0; i < n; i++) {
    *s = 0.1;
    other[i] = i;
    r[i] = *s * 10 - 1;
  }
}

KERNEL void steady(struct state *s, char *other, double *r) {
  s->factor = 0.1;
  for (long i = 0; i < s->n; i++) {
    other[i] = 1;
    r[i] = s->factor * 10 - 1;
  }
}

KERNEL void afterwards(struct state *s, char *other, double *r) {
  long i = 0;
  do {
    s->factor = 0.1;
    s->sum += r[i];
    other[i] = 1;
  } while (++i < s->n);
  r[0] = s->factor * 10 - 1;
}

KERNEL void moving_zero(struct state *s, char *other, double *r) {
  for (long i = 0; i < s->n; i++) {
    r[i] = 0;
    other[i] = 1;
    r[i] = (r[i] + 0.1) * 10 - 1;
  }
}

struct holder {
  double *data;
  long n;
};

KERNEL void reloaded(struct holder *h, char *other) {
  for (long i = 0; i < h->n; i++) {
    h->data[i] = 0.1;
    other[i] = 1;
    h->data[i] = h->data[i] * 10 - 1;
  }
}

#define FOUR(x) ((((x) + 0.1) / 1.3 + 0.7) / 0.9)

KERNEL void far_away(struct state *s, char *other, double *r) {
  s->factor = 0.1;
  for (long i = 0; i < s->n; i++) {
    other[i] = 1;
    r[i] = FOUR(FOUR(FOUR(FOUR(FOUR(FOUR(s->factor)))))) * 0.7 - 2.2;
  }
}

KERNEL void clamped(struct state *s, char *other, double *r) {
  for (long i = 0; i < s->n; i++) {
    s->factor = r[i] > -5 ? 0.1 : r[i];
    other[i] = 1;
    r[i] = s->factor * 10 - 1;
  }
}

KERNEL void by_reloaded_index(struct state *s, char *other, double *r) {
  for (long i = 0; i < s->n; i++) {
    r[i + s->first] = 0.1;
    other[i] = 1;
    r[i + s->first] = r[i + s->first] * 10 - 1;
  }
}

/* Without its division, this loop would be vectorized and then unrolled. */
KERNEL void ramp(double *restrict r, int *restrict bins, int width, double start) {
  for (int i = 0; i < 64; i++) {
    r[i] = start + i * 0.1;
    bins[i] = (bins[i] + i) / width;
  }
}

/* LLVM peels the first iteration, in which the factor is the constant. */
KERNEL void first_only(struct state *s, char *other, double *r) {
  double later = s->sum;
  s->factor = 0.1;
  for (long i = 0; i < s->n; i++) {
    r[i] = s->factor * 10 - 1;
    other[i] = 1;
    s->factor = later;
  }
}

/* The vectorizer makes selects of these branches, and folds some of its copies. */
KERNEL void branches(long n, double *restrict last, int *restrict marks, double *restrict in,
                     double *restrict r) {
  for (long i = 0; i < n; i++) {
    double factor = 0.1;
    if (in[i] < 0) {
      factor = 0.3;
      marks[i] = 1;
    }
    *last = factor;
    r[i] = factor * 10 - 1;
  }
}

/* Both short loops are vectorized and unrolled, and the table is forwarded. */
KERNEL void local_table(struct state *s, char *other, double *r) {
  double table[64], start = s->sum - 1;
  for (int k = 0; k < 64; k++)
    table[k] = k * 0.1;
  for (long row = 0, rows = s->n / 64; row < rows; row++)
    for (int k = 0; k < 64; k++)
      r[row * 64 + k] = (table[k] * 10 + start) * other[k] + (table[k] * 10 + start);
}

/* A start value is no risk, so this one is still rewritten. */
KERNEL void running(struct state *s, char *other, double *r) {
  s->sum = 0.1;
  for (long i = 0; i < s->n; i++) {
    s->sum = s->sum * 0.9 + r[i];
    other[i] = 1;
  }
}

static double r[N], other[N];

int main(void) {
  struct state s = {0, 0, case_opaque(N)};
  void (*volatile kernels[])(struct state *, char *, double *) = {
      steady, afterwards, moving_zero, far_away, clamped, by_reloaded_index, running,
      first_only, local_table};
  for (unsigned which = 0; which < sizeof kernels / sizeof *kernels; which++) {
    kernels[which](&s, (char *)other, r);
    case_hash(r, sizeof r);
    case_hash(&s, sizeof s);
  }
  cell(s.n, &s.factor, other, r);
  case_hash(r, sizeof r);
  reloaded(&(struct holder){r, s.n}, (char *)other);
  case_hash(r, sizeof r);
  static int bins[N];
  branches(s.n, &s.factor, bins, other, r);
  case_hash(r, sizeof r);
  ramp(r, bins, case_opaque(3), case_opaque(-1));
  case_hash(r, sizeof r);
  return case_finish();
}
