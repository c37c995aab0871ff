/* Imaging: renders a band-sequential hyperspectral cube as RGB: calibrates each band, weights
 * it by the colour matching functions and encodes the result through a gamma table. */
#include "case.h"

struct cube {
  size_t samples, lines, bands;
  unsigned short *dn; /* band, line, sample */
};

struct band_info {
  float dark, gain;
  float r, g, b;
};

struct rgb {
  unsigned char r, g, b;
};

static unsigned char gamma_lut[4096];

static unsigned char encode(float v) {
  if (v < 0.0f)
    v = 0.0f;
  if (v > 1.0f)
    v = 1.0f;
  return gamma_lut[(int)(v * 4095.0f)];
}

KERNEL void render(const struct cube *c, const struct band_info *info, struct rgb *out) {
  for (size_t y = 0; y < c->lines; y++)
    for (size_t x = 0; x < c->samples; x++) {
      float r = 0, g = 0, b = 0;
      for (size_t k = 0; k < c->bands; k++) {
        float radiance = (c->dn[(k * c->lines + y) * c->samples + x] - info[k].dark) * info[k].gain;
        r += radiance * info[k].r;
        g += radiance * info[k].g;
        b += radiance * info[k].b;
      }
      out[y * c->samples + x].r = encode(r);
      out[y * c->samples + x].g = encode(g);
      out[y * c->samples + x].b = encode(b);
    }
}

int main(void) {
  struct cube c = {case_opaque(614), case_opaque(500), case_opaque(96), NULL};
  int frames = case_opaque(8);
  size_t pixels = c.samples * c.lines;
  c.dn = malloc(pixels * c.bands * sizeof *c.dn);
  struct band_info *info = malloc(c.bands * sizeof *info);
  struct rgb *out = malloc(pixels * sizeof *out);
  for (size_t i = 0; i < pixels * c.bands; i++)
    c.dn[i] = case_random_bits() >> 20;
  for (int i = 0; i < 4096; i++)
    gamma_lut[i] = 255 - (4095 - i) * (4095 - i) / 65762;
  for (int f = 0; f < frames; f++) {
    for (size_t k = 0; k < c.bands; k++) {
      info[k].dark = 60 * case_random();
      info[k].gain = (1.5 + case_random()) / 4096 / c.bands;
      info[k].r = case_random();
      info[k].g = case_random();
      info[k].b = case_random();
    }
    CASE_TIME(render(&c, info, out));
    case_hash(out, pixels * sizeof *out);
  }
  free(c.dn);
  free(info);
  free(out);
  return case_finish();
}
