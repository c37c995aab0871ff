// Three loop nests, written the obvious way. For each, the program prints a
// checksum of the result on stdout and the time in seconds on stderr.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

// As if in a library: compiled knowing neither the sizes nor the arrays.
#define KERNEL __attribute__((noinline))

// Walks two row-major images column by column.
KERNEL void fade(int height, int width, double *image, const double *next) {
  for (int x = 0; x < width; x++)
    for (int y = 0; y < height; y++)
      image[y * width + x] = 0.75 * image[y * width + x] + next[y * width + x];
}

// The matrix product of the textbooks.
KERNEL void multiply(int n, double c[n][n], double a[n][n], double b[n][n]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      c[i][j] = 0;
      for (int k = 0; k < n; k++)
        c[i][j] += a[i][k] * b[k][j];
    }
}

// Adds up each column of a table.
KERNEL void sum_columns(int rows, int columns, double *totals,
                        double table[rows][columns]) {
  for (int c = 0; c < columns; c++) {
    double total = 0;
    for (int r = 0; r < rows; r++)
      total += table[r][c];
    totals[c] = total;
  }
}

static void *random_values(int count) {
  double *values = malloc(count * sizeof(double));
  if (!values) {
    perror("malloc");
    exit(1);
  }
  for (int i = 0; i < count; i++)
    values[i] = drand48();
  return values;
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + 1e-9 * time.tv_nsec;
}

static void report(const char *name, double start, void *result, int count) {
  fprintf(stderr, "%s %.6f\n", name, now() - start);
  const unsigned char *bytes = result;
  uint64_t hash = 0xcbf29ce484222325u; // FNV-1a
  for (size_t i = 0; i < count * sizeof(double); i++)
    hash = (hash ^ bytes[i]) * 0x100000001b3u;
  printf("%-12s %016llx\n", name, (unsigned long long)hash);
}

int main(void) {
  volatile int image_side = 1800, matrix_side = 700;
  int side = image_side, n = matrix_side;
  void *image = random_values(side * side), *next = random_values(side * side);
  void *a = random_values(n * n), *b = random_values(n * n);
  void *c = random_values(n * n), *totals = random_values(side);

  double start = now();
  for (int frame = 0; frame < 10; frame++)
    fade(side, side, image, next);
  report("fade", start, image, side * side);

  start = now();
  multiply(n, c, a, b);
  report("multiply", start, c, n * n);

  start = now();
  for (int frame = 0; frame < 10; frame++)
    sum_columns(side, side, totals, image);
  report("sum_columns", start, totals, side);
  return 0;
}
