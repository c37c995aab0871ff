#include <stdio.h>
#include <stdlib.h>

void blend(int n, double *to, const double *from);

int main(void) {
  volatile int size = 300;
  int n = size;
  double *to = (double *)calloc(n * n, sizeof(double));
  double *from = (double *)calloc(n * n, sizeof(double));
  for (int i = 0; i < n * n; i++)
    to[i] = 2, from[i] = i;
  blend(n, to, from);
  double sum = 0;
  for (int i = 0; i < n * n; i++)
    sum += to[i];
  printf("%.0f\n", sum);
  return 0;
}
