/* The product by OpenBLAS, on exact values. Argument: SIZE, or --kernel for the kernel's name. */
#include "product.h"

#include <cblas.h>

static void multiply(int n, double *c, const double *a, const double *b) {
  cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, n, n, n, 1, a, n, b, n, 1, c, n);
}

int main(int argc, char **argv) {
  if (argc > 1 && strcmp(argv[1], "--kernel") == 0)
    return puts(openblas_get_corename()) == EOF;
  return time_product(multiply, sized_argument(argc, argv), 1);
}
