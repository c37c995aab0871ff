// Loops that look slower than they are. A rewrite of each was timed, and lost.

// RUN: %weft_clang --target=x86_64-linux-gnu -march=znver3 -O3 -c -o /dev/null %s -fno-math-errno \
// RUN:   -Rpass=weft -Rpass-missed=weft -mllvm -weft-disable=licm,ivsr,cse,stream \
// RUN:   -fno-caret-diagnostics 2>&1 | FileCheck %s

#define FOR(i, n) for (int i = 0; i < (n); i++)
typedef unsigned char Byte;

// Only the speeds recur; the root and the division do not wait for them.
typedef struct { double x, y, z, u, v, w, mass; } Body;
void attract(int n, Body *b, double dt) {
  // CHECK: :[[@LINE+1]]:3: {{.*}} [-Rpass-missed
  FOR(i, n) for (int j = i + 1; j < n; j++) {
    double x = b[i].x - b[j].x, y = b[i].y - b[j].y, z = b[i].z - b[j].z;
    double r = __builtin_sqrt(x * x + y * y + z * z), pull = dt / (r * r * r);
    b[i].u -= x * b[j].mass * pull, b[i].v -= y * b[j].mass * pull, b[i].w -= z * b[j].mass * pull;
    b[j].u += x * b[i].mass * pull, b[j].v += y * b[i].mass * pull, b[j].w += z * b[i].mass * pull;
  }
}

// LLVM vectorizes a loop that only remembers the element before.
void rises(int h, int w, const float *in, float *out) {
  // CHECK: :[[@LINE+1]]:3: {{.*}} [-Rpass-missed
  FOR(y, h) {
    float before = 0;
    FOR(x, w) {
      float now = in[y * w + x];
      out[y * w + x] = (now - before) / (now + before);
      before = now;
    }
  }
}

// The product is no part of the recurrence.
void alternate(int h, int w, const float *in, float *out) {
  // CHECK: :[[@LINE+1]]:3: {{.*}} [-Rpass-missed
  FOR(y, h) {
    float sign = 1;
    FOR(x, w) out[y * w + x] = in[y * w + x] * sign, sign = -sign;
  }
}

// This recurrence is shorter than the work beside it.
void halve(int h, int w, Byte **in, Byte **out) {
  // CHECK: :[[@LINE+1]]:3: {{.*}} [-Rpass-missed
  FOR(y, h) {
    int bias = 0;
    Byte *from = in[y], *to = out[y];
    FOR(x, w) to[x] = (from[2 * x] + from[2 * x + 1] + bias) >> 1, bias ^= 1;
  }
}

// Tiles alone would gain about a third, by the model.
void diffuse(int n, int row, int plane, double *to, const double *x, const double *a, const double *b,
             const double *c) {
  // CHECK: :[[@LINE+1]]:3: {{.*}} [-Rpass-missed
  FOR(k, n) FOR(j, n) FOR(i, n) {
    int p = i + j * row + k * plane;
    to[p] = a[p + 1] * (x[p + 1] - x[p]) - a[p] * (x[p] - x[p - 1]) +
            b[p + row] * (x[p + row] - x[p]) - b[p] * (x[p] - x[p - row]) +
            c[p + plane] * (x[p + plane] - x[p]) - c[p] * (x[p] - x[p - plane]);
  }
}

// These gain, but only from the size that the guard asks for.
void add_channels(int n, int channels, const float *in, float *out) {
  // CHECK: :[[@LINE+1]]:3: {{.*}} jammed {{.*}} line [[@LINE+3]] runs at least 12 times
  FOR(i, n) {
    float sum = 0;
    FOR(k, channels) sum += in[i * channels + k];
    out[i] = sum;
  }
}

void unite(int n, int words, unsigned *sets, unsigned *all) {
  // CHECK: :[[@LINE+1]]:3: {{.*}} jammed 64 {{.*}} line [[@LINE+2]] runs at least 192 times and there are at least 4096 iterations
  FOR(i, n)
    for (unsigned *to = all, *from = sets + i * words; to < all + words;) *to++ |= *from++;
}

void cheapest(int n, const int *cost, const int *before, int *after) {
  // CHECK: :[[@LINE+1]]:3: {{.*}} jammed {{.*}} line [[@LINE+1]] runs at least 32 times
  FOR(j, n) {
    int least = 1 << 30;
    FOR(i, n) least = __builtin_elementwise_min(least, before[i] + cost[i * n + j]);
    after[j] = least;
  }
}

void square(int n, const float *weight, const float *x, float *y) {
  // CHECK: :[[@LINE+1]]:3: {{.*}} jammed {{.*}} line [[@LINE+1]] runs at least 16 times
  FOR(j, n) {
    float sum = 0;
    FOR(i, n) sum += x[i] / (weight[j] + x[i]);
    y[j] = sum;
  }
}

void triangle(int n, const float *weight, const float *x, float *y) {
  // CHECK: :[[@LINE+1]]:3: {{.*}} jammed {{.*}} line [[@LINE+1]] runs at least 32 times
  FOR(j, n) {
    float sum = 0;
    FOR(i, j) sum += x[i] / (weight[j] + x[i]);
    y[j] = sum;
  }
}

void lower_product(int n, const float *a, const float *x, float *y) {
  // CHECK: :[[@LINE+1]]:3: {{.*}} jammed {{.*}} line [[@LINE+3]] runs at least 48 times
  FOR(i, n) {
    float sum = 0;
    FOR(j, i + 1) sum += a[i * n + j] * x[j];
    y[i] = sum;
  }
}

void recolour(int h, int w, Byte *pixels, const Byte *table) {
  // CHECK: :[[@LINE+1]]:3: {{.*}} reordered {{.*}} line [[@LINE+2]] runs at least 16 times
  FOR(x, w)
    FOR(y, h) pixels[y * w + x] = table[pixels[y * w + x]];
}
