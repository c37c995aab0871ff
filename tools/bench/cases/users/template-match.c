/* Imaging: the sum of squared differences between an 8-bit template and every window of
 * an 8-bit image. */
#include "case.h"
#include <assert.h>

typedef struct {
  int width, height, pitch;
  uint8_t *pixels;
} Image;

#define PIXEL(im, x, y) ((im)->pixels[(y) * (im)->pitch + (x)])

KERNEL void match_template(const Image *scene, const Image *patch, uint32_t *score) {
  assert(patch->width <= scene->width && patch->height <= scene->height);
  int out_w = scene->width - patch->width + 1;
  int out_h = scene->height - patch->height + 1;

  for (int y = 0; y < out_h; y++) {
    for (int x = 0; x < out_w; x++) {
      uint32_t ssd = 0;
      for (int v = 0; v < patch->height; v++) {
        for (int u = 0; u < patch->width; u++) {
          int diff = PIXEL(scene, x + u, y + v) - PIXEL(patch, u, v);
          ssd += diff * diff;
        }
      }
      score[y * out_w + x] = ssd;
    }
  }
}

static Image noise_image(int width, int height) {
  Image im = {width, height, (width + 3) & ~3, NULL};
  im.pixels = malloc((size_t)im.pitch * height);
  for (int i = 0; i < im.pitch * height; i++)
    im.pixels[i] = case_random_bits() >> 24;
  return im;
}

int main(void) {
  Image scene = noise_image(case_opaque(2592), case_opaque(1944));
  Image patch = noise_image(case_opaque(13), case_opaque(13));
  size_t count = (size_t)(scene.width - patch.width + 1) * (scene.height - patch.height + 1);
  uint32_t *score = malloc(count * sizeof *score);
  CASE_TIME(match_template(&scene, &patch, score));
  case_hash(score, count * sizeof *score);
  free(scene.pixels);
  free(patch.pixels);
  free(score);
  return case_finish();
}
