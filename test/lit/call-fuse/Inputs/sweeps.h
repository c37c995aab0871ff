#define SCALE for (long i = 0; i < n; i++) a[i] *= by;
#define SHIFT for (long i = 0; i < n; i++) a[i] += by;
#define PARAMETERS long n, float *a, float by

void note(void);
