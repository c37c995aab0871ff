/* Image filters. They store bytes, which may change the flags and sizes, and some runs do. */
// weft-expect: fused 3 loops of .*no store changes.*weft-call-fuse
#include "case.h"
#include <string.h>

typedef struct {
  int width, height;
  unsigned char *pixels;
} Image;

enum { SIDE = 512 };
static struct {
  unsigned char before[SIDE * SIDE / 2];
  int log_level;
  unsigned char after[SIDE * SIDE];
} arena;

static KERNEL void report(const char *format, const char *what, int value) {
  printf(format, what, value);
}

#define LOG(what)                                                                                  \
  if (arena.log_level > 1) {                                                                       \
    report("%s: width %d\n", what, im->width);                                                     \
    report("%s: height %d\n", what, im->height);                                                   \
    report("%s: level %d\n", what, arena.log_level);                                               \
    report("%s: area %d\n", what, im->width * im->height);                                         \
  }

#define FILTER(name, result)                                                                       \
  void name(Image *im, int amount) {                                                               \
    LOG("start of " #name)                                                                         \
    for (int y = 0; y < im->height; y++)                                                           \
      for (int x = 0; x < im->width; x++) {                                                        \
        int p = im->pixels[y * im->width + x];                                                     \
        im->pixels[y * im->width + x] = result;                                                    \
      }                                                                                            \
    LOG("end of " #name)                                                                           \
  }

FILTER(brighten, p + amount > 255 ? 255 : p + amount)
FILTER(invert, p ^ amount)
FILTER(posterize, p & amount)

KERNEL void develop(Image *im, int light) {
  brighten(im, light);
  invert(im, 0x7f);
  posterize(im, 0x70);
}

int main(void) {
  static const int sides[] = {-1, 0, 1, 5, 33, SIDE};
  for (int h = 0; h < 6; h++)
    for (int w = 0; w < 6; w++)
      for (int mode = 0; mode < 3; mode++) {
        unsigned char *bytes = (unsigned char *)&arena;
        for (size_t i = 0; i < sizeof arena; i++)
          bytes[i] = case_random_bits();
        arena.log_level = mode == 1 ? 2 : 0;
        /* The largest image that starts at the arena covers the flag. */
        Image im = {sides[w], sides[h], mode == 2 ? bytes : arena.after};
        develop(&im, 9);
        case_hash(&arena, sizeof arena);
      }
  return case_finish();
}
