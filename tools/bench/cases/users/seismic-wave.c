/* Simulation: the two-dimensional acoustic wave equation, by leapfrog steps and a finite
 * difference Laplacian of selectable order, with a table of wave speeds per rock type. */
#include "case.h"

typedef struct {
  int nx, nz, half_order;
  float dt, h;
  const float *coef;
  float speed[8];
  unsigned char *rock;
  float *prev, *cur, *next;
} model_t;

#define IDX(ix, iz) ((iz) * m->nx + (ix))

KERNEL void propagate(model_t *m, int nt) {
  const int r = m->half_order;
  for (int it = 0; it < nt; it++) {
    for (int ix = r; ix < m->nx - r; ix++) {
      for (int iz = r; iz < m->nz - r; iz++) {
        float lap = 2 * m->coef[0] * m->cur[IDX(ix, iz)];
        for (int k = 1; k <= r; k++)
          lap += m->coef[k] * (m->cur[IDX(ix + k, iz)] + m->cur[IDX(ix - k, iz)] +
                               m->cur[IDX(ix, iz + k)] + m->cur[IDX(ix, iz - k)]);
        float courant = m->speed[m->rock[IDX(ix, iz)]] * m->dt / m->h;
        m->next[IDX(ix, iz)] =
            2 * m->cur[IDX(ix, iz)] - m->prev[IDX(ix, iz)] + courant * courant * lap;
      }
    }
    float *oldest = m->prev;
    m->prev = m->cur;
    m->cur = m->next;
    m->next = oldest;
  }
}

int main(void) {
  static const float eighth_order[] = {-205.f / 72, 8.f / 5, -1.f / 5, 8.f / 315, -1.f / 560};
  model_t model = {.nx = case_opaque(1101), .nz = case_opaque(601), .half_order = case_opaque(4),
                   .dt = 0.001f, .h = 10.0f, .coef = eighth_order};
  model_t *m = &model;
  int nt = case_opaque(45), r = m->half_order;
  size_t cells = (size_t)m->nx * m->nz;
  for (int i = 0; i < 8; i++)
    m->speed[i] = 1500 + 400 * i;
  m->rock = calloc(cells, 1);
  m->prev = calloc(cells, sizeof(float));
  m->cur = calloc(cells, sizeof(float));
  m->next = calloc(cells, sizeof(float));
  for (int iz = r; iz < m->nz - r; iz++)
    for (int ix = r; ix < m->nx - r; ix++) {
      m->rock[IDX(ix, iz)] = (iz + ix / 9) / 70 % 8;
      m->prev[IDX(ix, iz)] = m->cur[IDX(ix, iz)] = case_random() - 0.5;
    }
  CASE_TIME(propagate(m, nt));
  case_hash(m->cur, cells * sizeof(float));
  free(m->rock);
  free(m->prev);
  free(m->cur);
  free(m->next);
  return case_finish();
}
