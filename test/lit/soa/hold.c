// Before a full LTO link, only a function that walks structs is left scalar, and
// only if that cannot change its rounding.
// RUN: %weft_clang --target=x86_64-linux-gnu -O3 -march=x86-64-v3 -flto -c -o /dev/null %s \
// RUN:   -mllvm -weft-disable=call-fuse -Rpass=loop-vectorize 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
typedef struct {
  float x, y;
} Point;

void held(Point *points, float *restrict out, int n, float scale) {
  for (int i = 0; i < n; i++)
    out[i] = points[i].x * scale + 1;
}

void no_structs(float *values, int n, float scale) {
  // CHECK: :[[@LINE+1]]:3: remark: vectorized loop
  for (int i = 0; i < n; i++)
    values[i] *= scale;
}

// Inlined with constants, the product would be rounded before the sum.
void folds(Point *points, float *restrict out, int n, float scale, float by) {
  // CHECK: :[[@LINE+1]]:3: remark: vectorized loop
  for (int i = 0; i < n; i++)
    out[i] = scale * by + points[i].x;
}
