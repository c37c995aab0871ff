/* Signal processing: a cascade of biquad sections (transposed direct form II) applied in place
 * to each channel of an interleaved recording. */
#include "case.h"

typedef struct {
  float b0, b1, b2, a1, a2;
} biquad;

KERNEL void sosfilt(const biquad *sos, int n_sections, float *x, int n_samples, int n_channels) {
  for (int ch = 0; ch < n_channels; ch++) {
    for (int s = 0; s < n_sections; s++) {
      float z1 = 0.0f, z2 = 0.0f;
      for (int n = 0; n < n_samples; n++) {
        float in = x[n * n_channels + ch];
        float out = sos[s].b0 * in + z1;
        z1 = sos[s].b1 * in - sos[s].a1 * out + z2;
        z2 = sos[s].b2 * in - sos[s].a2 * out;
        x[n * n_channels + ch] = out;
      }
    }
  }
}

int main(void) {
  int n_sections = case_opaque(6), n_samples = case_opaque(120000), n_channels = case_opaque(120);
  biquad *sos = malloc(n_sections * sizeof *sos);
  for (int s = 0; s < n_sections; s++) {
    float a1 = -0.9f - 0.05f * s, a2 = 0.3f + 0.08f * s, k = (1 + a1 + a2) / 4;
    sos[s] = (biquad){k, 2 * k, k, a1, a2};
  }
  size_t count = (size_t)n_samples * n_channels;
  float *x = malloc(count * sizeof *x);
  for (size_t i = 0; i < count; i++)
    x[i] = case_random() - 0.5;
  CASE_TIME(sosfilt(sos, n_sections, x, n_samples, n_channels));
  case_hash(x, count * sizeof *x);
  free(sos);
  free(x);
  return case_finish();
}
