/* The guard reads sizes and pointers ahead of the source, but only those that the source reads. */
// weft-expect: ^1[0-9]:.*reordered loops \(x, y\)
#include "fence.h"

struct image {
  int width, height;
  unsigned char *pixels;
};

KERNEL void brighten(struct image *out, const struct image *in) {
  for (int x = 0; x < out->width; x++)
    for (int y = 0; y < out->height; y++)
      out->pixels[y * out->width + x] = in->pixels[y * in->width + x] / 2 + 1;
}

static unsigned char *bytes(size_t count) {
  unsigned char *p = fenced(count);
  for (size_t i = 0; i < count; i++)
    p[i] = (unsigned char)case_random_bits();
  return p;
}

int main(void) {
  enum { W = 150, H = 70 };
  struct image in = {W, H, bytes(W * H)}, out = {W, H, bytes(W * H)};
  brighten(&out, &in);
  case_hash(out.pixels, W * H);
  brighten(&in, &in);
  case_hash(in.pixels, W * H);

  /* With no rows, the source never looks at the input. */
  struct image flat = {W, 0, fenced(0)};
  brighten(&flat, fenced(0));

  /* The first store makes the width 1, and so the buffer is long enough. */
  struct image *self = fenced(sizeof *self);
  *self = (struct image){W, 1, (unsigned char *)self};
  in.pixels[0] = 0;
  brighten(self, &in);
  case_hash(self, 2 * sizeof(int));
  return case_finish();
}
