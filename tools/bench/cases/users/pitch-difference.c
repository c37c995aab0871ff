/* Signal processing: the YIN difference function of each frame of 16-bit audio, with its
 * cumulative mean normalization. */
#include "case.h"

typedef struct {
  unsigned window, hop, max_lag;
  float *frame; /* window + max_lag samples of scratch space */
} yin_t;

KERNEL void yin_process(yin_t *yin, const int16_t *pcm, unsigned n_frames, float *out) {
  for (unsigned f = 0; f < n_frames; f++) {
    float *d = out + f * yin->max_lag;

    for (unsigned n = 0; n < yin->window + yin->max_lag; n++)
      yin->frame[n] = pcm[f * yin->hop + n] / 32767.0f;

    for (unsigned tau = 0; tau < yin->max_lag; tau++) {
      d[tau] = 0.0f;
      for (unsigned n = 0; n < yin->window; n++) {
        float delta = yin->frame[n] - yin->frame[n + tau];
        d[tau] += delta * delta;
      }
    }

    float running = 0.0f;
    d[0] = 1.0f;
    for (unsigned tau = 1; tau < yin->max_lag; tau++) {
      running += d[tau];
      d[tau] *= tau / running;
    }
  }
}

int main(void) {
  yin_t yin = {case_opaque(1024), case_opaque(441), case_opaque(735), NULL};
  unsigned n_frames = case_opaque(400);
  size_t n_samples = n_frames * yin.hop + yin.window + yin.max_lag;
  int16_t *pcm = malloc(n_samples * sizeof *pcm);
  float *out = malloc(n_frames * yin.max_lag * sizeof *out);
  yin.frame = malloc((yin.window + yin.max_lag) * sizeof(float));
  for (size_t n = 0; n < n_samples; n++)
    pcm[n] = (int)(n % 200) * 100 - 14000 + (int)(case_random_bits() >> 19);
  CASE_TIME(yin_process(&yin, pcm, n_frames, out));
  case_hash(out, n_frames * yin.max_lag * sizeof *out);
  free(pcm);
  free(out);
  free(yin.frame);
  return case_finish();
}
