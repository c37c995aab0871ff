/* What kernels.c defines, and all that it needs of a library. */
#include <stddef.h>

void *malloc(size_t size);
void free(void *block);
void note(int event);

typedef struct {
  int size;
  float *samples;
  _Bool traced;
} Track;

void product(int n, double *c, const double *a, const double *b);
void relax(int n, double *a);
void scale(int n, double *out, const double *in);
void smooth(int n, double *out, const double *in);
void sums(int n, unsigned *sum, unsigned *bits, const unsigned *in);
void divide(int n, int *out, const int *in, int by);
void echo(int n, short *out, const short *in);
void ring(int n, int *out, const int *in);
void master(Track *track);
double drift(int steps);
