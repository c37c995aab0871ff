// Temporaries that something else may see, so that their stores stay.

// RUN: %weft_clang --target=x86_64-linux-gnu -O2 -g -S -emit-llvm -o /dev/null %s \
// RUN:   -mllvm -weft-force -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='remark: forwarded'

void *malloc(__SIZE_TYPE__), *realloc(void *, __SIZE_TYPE__), free(void *);
void *obtain(long) __attribute__((malloc));
int twice(void) __attribute__((returns_twice));
void show(long);

#define CASE(name) void name(long n, long m, double *restrict a, double *restrict b)
#define FILL(count) for (long i = 0; i < count; i++) t[i] = a[i] * 2
#define USE for (long i = 0; i < n; i++) b[i] = t[i] + 1
#define NEW malloc(n * sizeof(double))

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: forwarded
CASE(plain) { double *t = NEW; FILL(n); USE; free(t); }

// Its address is given away as a number.
CASE(distance) { double *t = NEW; FILL(n); USE; show((long)t - m); }
CASE(sum) { double *t = NEW; FILL(n); USE; show((long)t + m); }
CASE(bits) { double *t = NEW; FILL(n); USE; show((long)t ^ 1); }

CASE(watched) { double *t = NEW; FILL(n); USE; *(volatile double *)t = 0; }
CASE(grown) { double *t = NEW; FILL(n); USE; show((long)realloc(t, m)); }
CASE(regrown) { double *t = realloc((void *)m, n * 8); FILL(n); USE; }
CASE(foreign) { double *t = obtain(n); FILL(n); USE; }

// A later run of the loops may find what an earlier one stored.
CASE(repeated) {
  double *t = NEW;
  for (long count = n; count >= m; count--) { show(0); FILL(count); USE; }
}
CASE(jumped_to) { double *t = NEW; twice(); FILL(n); USE; show(0); }

// It is also read through another pointer.
CASE(either) {
  double *t = NEW, *u = m ? t : a;
  FILL(n);
  for (long i = 0; i < n; i++) b[i] = t[i] + u[i];
}
CASE(looked_up) {
  double *t = NEW, *u = m ? t : a;
  FILL(n);
  for (long i = 0; i < n; i++) b[i] = t[i] + *u;
}
