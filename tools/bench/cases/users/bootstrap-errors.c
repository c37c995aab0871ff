/* Statistics: the bootstrap variance of each variable's mean, from a table of resampled
 * row numbers that all variables share. */
#include "case.h"

typedef struct {
  int nobs, nvar;
  double **x; /* x[observation][variable] */
} dataset;

KERNEL void boot_variance(const dataset *d, int **draw, int nboot, double *variance) {
  int i, j, b;
  double *theta = malloc(nboot * sizeof(double));
  double centre, ss;

  for (j = 0; j < d->nvar; j++) {
    for (b = 0; b < nboot; b++) {
      theta[b] = 0.0;
      for (i = 0; i < d->nobs; i++)
        theta[b] += d->x[draw[b][i]][j];
      theta[b] /= d->nobs;
    }
    centre = 0.0;
    for (b = 0; b < nboot; b++)
      centre += theta[b];
    centre /= nboot;
    ss = 0.0;
    for (b = 0; b < nboot; b++)
      ss += (theta[b] - centre) * (theta[b] - centre);
    variance[j] = ss / (nboot - 1);
  }
  free(theta);
}

int main(void) {
  dataset d = {case_opaque(1500), case_opaque(260), NULL};
  int nboot = case_opaque(1000);
  d.x = malloc(d.nobs * sizeof *d.x);
  for (int i = 0; i < d.nobs; i++) {
    d.x[i] = malloc(d.nvar * sizeof(double));
    for (int j = 0; j < d.nvar; j++)
      d.x[i][j] = case_random();
  }
  int **draw = malloc(nboot * sizeof *draw);
  for (int b = 0; b < nboot; b++) {
    draw[b] = malloc(d.nobs * sizeof(int));
    for (int i = 0; i < d.nobs; i++)
      draw[b][i] = case_random_bits() % d.nobs;
  }
  double *variance = malloc(d.nvar * sizeof(double));
  CASE_TIME(boot_variance(&d, draw, nboot, variance));
  case_hash(variance, d.nvar * sizeof(double));
  for (int i = 0; i < d.nobs; i++)
    free(d.x[i]);
  for (int b = 0; b < nboot; b++)
    free(draw[b]);
  free(d.x);
  free(draw);
  free(variance);
  return case_finish();
}
