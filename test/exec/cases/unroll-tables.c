// Filters over sparse constant tables, with rows shorter and longer than a
// vector, and with the output apart from the input and on top of it.
#include "case.h"

enum { SPAN = 21, TAPS = 400 };

static const signed char cross[SPAN][SPAN] = {
    [0][10] = 1,  [5][10] = 2,  [10][0] = 1,   [10][5] = -1, [10][10] = -7,
    [10][20] = 1, [15][10] = 3, [20][10] = -1, [20][20] = 1};

static const float mask[SPAN][SPAN] = {
    [0][0] = 0.1f, [3][17] = 0.7f, [9][9] = 1, [10][2] = 1e6f, [20][19] = 0.3f};

static const short echo[TAPS] = {[0] = 4, [130] = 2, [131] = 1, [399] = -1};

// weft-expect: unrolled the loop fully .*table 'cross' folds away
KERNEL void filter(short *out, const unsigned char *in, size_t height,
                   size_t width) {
  for (size_t y = 0; y + SPAN <= height; y++)
    for (size_t x = 0; x + SPAN <= width; x++) {
      int sum = 0;
      for (int dy = 0; dy < SPAN; dy++)
        for (int dx = 0; dx < SPAN; dx++)
          sum += cross[dy][dx] * in[(y + dy) * width + x + dx];
      out[y * width + x] = (short)sum;
    }
}

// The sum must keep its order.
// weft-expect: unrolled the loop fully .*table 'mask' folds away
KERNEL void masked(float *out, const float *in, int height, int width) {
  for (int y = 0; y + SPAN <= height; y++)
    for (int x = 0; x + SPAN <= width; x++) {
      float sum = 0;
      for (int dy = 0; dy < SPAN; dy++)
        for (int dx = 0; dx < SPAN; dx++)
          if (mask[dy][dx] != 0)
            sum += mask[dy][dx] * in[(y + dy) * width + x + dx];
      out[y * width + x] = sum;
    }
}

// weft-expect: unrolled the loop fully .*table 'echo' folds away
KERNEL void reverberate(short *out, const short *in, int n) {
  for (int i = 0; i + TAPS <= n; i++) {
    const short *tap = echo;
    int sum = 0;
    for (int k = 0; k < TAPS; k++)
      sum += *tap++ * in[i + k];
    out[i] = (short)sum;
  }
}

int main(void) {
  enum { HEIGHT = 24, MOST = HEIGHT * 100 };
  static unsigned char bytes[MOST];
  static short shorts[MOST], echoed[MOST];
  static float floats[MOST], sums[MOST];
  for (int columns = SPAN - 1; columns < 100; columns += 7) {
    int width = (int)case_opaque(columns), height = (int)case_opaque(HEIGHT);
    for (int i = 0; i < MOST; i++) {
      bytes[i] = (unsigned char)case_random_bits();
      floats[i] = (float)case_random();
    }
    filter(shorts, bytes, height, width);
    reverberate(echoed, shorts, height * width);
    reverberate(shorts + 3, shorts, height * width - 3);
    masked(sums, floats, height, width);
    masked(floats + 1, floats, height, width);
    case_hash(shorts, sizeof shorts);
    case_hash(echoed, sizeof echoed);
    case_hash(sums, sizeof sums);
    case_hash(floats, sizeof floats);
  }
  return case_finish();
}
