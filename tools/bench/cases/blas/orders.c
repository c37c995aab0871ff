/* The plain product in each order of its loops. Arguments: SIZE ORDER [exact]. */
#include "product.h"

#define PRODUCT(outer, middle, inner)                                                              \
  KERNEL void outer##middle##inner(int n, double *c, const double *a, const double *b) {           \
    for (int outer = 0; outer < n; outer++)                                                        \
      for (int middle = 0; middle < n; middle++)                                                   \
        for (int inner = 0; inner < n; inner++)                                                    \
          c[i * n + j] += a[i * n + k] * b[k * n + j];                                             \
  }

PRODUCT(i, j, k)
PRODUCT(i, k, j)
PRODUCT(j, i, k)
PRODUCT(j, k, i)
PRODUCT(k, i, j)
PRODUCT(k, j, i)

static const struct {
  const char *name;
  product *multiply;
} orders[] = {{"ijk", ijk}, {"ikj", ikj}, {"jik", jik}, {"jki", jki}, {"kij", kij}, {"kji", kji}};

int main(int argc, char **argv) {
  int n = sized_argument(argc, argv);
  for (size_t i = 0; argc > 2 && i < sizeof orders / sizeof *orders; i++)
    if (strcmp(argv[2], orders[i].name) == 0)
      return time_product(orders[i].multiply, n, argc > 3);
  fprintf(stderr, "usage: %s SIZE ORDER [exact], with an order such as ikj\n", argv[0]);
  return 2;
}
