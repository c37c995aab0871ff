/* Audio effects whose flags are fields, in a loop over blocks, with other work in between. */
// weft-expect: fused 4 loops of .*weft-call-fuse
#include "case.h"
#include <math.h>

typedef struct {
  float *samples;
  size_t frames;
  _Bool bypass, metering;
  int blocks_done;
  float ceiling;
} Track;

static double metered;

static KERNEL void meter(const Track *t, const char *stage) {
  for (size_t i = 0; i < t->frames; i++)
    metered += fabsf(t->samples[i]);
  printf("%s %a\n", stage, metered);
}

#define METER(stage)                                                                               \
  if (t->metering) {                                                                               \
    printf("%s: %zu frames\n", stage, t->frames);                                                  \
    printf("%s: block %d\n", stage, t->blocks_done);                                               \
    printf("%s: ceiling %a\n", stage, t->ceiling);                                                 \
    meter(t, stage);                                                                               \
    fflush(stdout);                                                                                \
  }

float gain(Track *t, float decibels, float trim) {
  float factor = decibels * trim + 1.0f;
  METER("before gain")
  if (t->bypass)
    return 1;
  for (float *s = t->samples, *end = s + t->frames; s != end; s++)
    *s *= factor;
  METER("after gain")
  return factor;
}

void mix_in(Track *t, const float *other, float wet) {
  METER("before mix")
  if (t->bypass || !other)
    return;
  for (size_t i = 0; i < t->frames; i++)
    t->samples[i] += wet * other[i];
  METER("after mix")
}

void clip(Track *t) {
  METER("before clip")
  float ceiling = t->ceiling;
  if (ceiling == 0)
    return;
  for (size_t i = 0; i < t->frames; i++)
    if (t->samples[i] > ceiling)
      t->samples[i] = ceiling;
  METER("after clip")
}

KERNEL float process(Track *t, const float *other, int blocks) {
  float applied = 0;
  for (int b = 0; b < blocks; b++) {
    /* Folded at compile time, this product would round twice. */
    applied += gain(t, 0.1f, -3.3f);
    t->blocks_done++;
    mix_in(t, other, 0.25f * b);
    clip(t);
    applied *= gain(t, applied, 0.01f);
  }
  return applied;
}

int main(void) {
  static const size_t sizes[] = {0, 1, 7, 100, 1001, 300001};
  static float data[700000];
  for (int s = 0; s < 6; s++)
    for (int mode = 0; mode < 7; mode++) {
      size_t n = sizes[s];
      for (size_t i = 0; i < 2 * n + 1; i++)
        data[i] = 2 * case_random() - 1;
      Track t = {data + 1, n, mode == 1, mode == 2, 0, mode == 3 ? 0 : 0.5f};
      const float *other = mode == 4 ? NULL : mode == 5 ? data : mode == 6 ? data + 1 : data + 1 + n;
      float applied = process(&t, other, 3);
      case_hash(&applied, sizeof applied);
      case_hash(&t.blocks_done, sizeof t.blocks_done);
      case_hash(data, (2 * n + 1) * sizeof *data);
    }
  return case_finish();
}
