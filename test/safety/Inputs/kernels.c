/* One function for each kind of rewrite. Tests find a line by the name in its comment. */
#include "kernels.h"

void product(int n, double *c, const double *a, const double *b) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++)
        c[i * n + j] += a[i * n + k] * b[k * n + j]; // product
}

void relax(int n, double *a) {
  for (int y = 1; y < n; y++)
    for (int x = 1; x < n - 1; x++)
      a[y * n + x] = (a[y * n + x - 1] + a[(y - 1) * n + x + 1]) / 3; // relax
}

void scale(int n, double *out, const double *in) {
  for (int i = 0; i < n; i++)
    out[i] = in[i] * 0.3; // scale
}

void smooth(int n, double *out, const double *in) {
  double *half = malloc(n * sizeof *half);
  for (int i = 0; i < n; i++)
    half[i] = in[i] * 0.7;
  for (int i = 1; i < n; i++)
    out[i] = half[i - 1] + half[i]; // smooth
  free(half);
}

void sums(int n, unsigned *sum, unsigned *bits, const unsigned *in) {
  for (int i = 0; i < n; i++) {
    *sum += in[i] * 3; // sums
    *bits ^= in[i];
  }
}

void divide(int n, int *out, const int *in, int by) {
  for (int i = 0; i < n; i++)
    out[i] = in[i] / by; // divide
}

static const short taps[400] = {[0] = 4, [130] = 2, [399] = -1};

void echo(int n, short *out, const short *in) {
  for (int i = 0; i + 400 <= n; i++) {
    int sum = 0;
    for (int k = 0; k < 400; k++)
      sum += taps[k] * in[i + k]; // echo
    out[i] = (short)sum;
  }
}

void ring(int n, int *out, const int *in) {
  for (int i = 0; i < n; i++)
    out[i] = in[i] ^ (i == n - 1 ? in[0] : in[i + 1]); // ring
}

/* So much that LLVM inlines neither step. */
#define NOTES(k) note(k), note(k + 1), note(k + 2), note(k + 3), note(k + 4), note(k + 5)
#define TRACE(track) if (track->traced) NOTES(0), NOTES(10), NOTES(20)

void amplify(Track *track) {
  TRACE(track);
  for (int i = 0; i < track->size; i++)
    track->samples[i] *= 1.1f;
}

void shift(Track *track) {
  TRACE(track);
  for (int i = 0; i < track->size; i++)
    track->samples[i] += 0.3f; // master
}

void master(Track *track) {
  amplify(track);
  shift(track);
}

enum { BODIES = 40000 };
static struct Body {
  double x, speed, rest[6];
} bodies[BODIES];

double drift(int steps) {
  for (int i = 0; i < steps; i++)
    bodies[i * 7 % BODIES].speed = bodies[i * 5 % BODIES].rest[2] = i;
  for (int step = 0; step < steps; step++)
    for (int i = 0; i < BODIES; i++)
      bodies[i].x += bodies[i].speed / 3; // drift
  return bodies[steps].x + bodies[steps + 3].rest[2];
}
