// Signal processing: the mean output power of a narrowband beamformer, |w^H x|^2 averaged over
// the snapshots, for each look direction.
#include "case.h"
#include <complex>
#include <vector>

using cf32 = std::complex<float>;

class Beamformer {
public:
  Beamformer(size_t numSensors, size_t numBeams)
      : numSensors_(numSensors), weights_(numBeams, std::vector<cf32>(numSensors)) {}

  void setWeight(size_t beam, size_t sensor, cf32 w) { weights_.at(beam).at(sensor) = w; }

  // iq holds one sensor's samples after another's.
  KERNEL std::vector<float> scan(const std::vector<cf32> &iq) const {
    const size_t numSnapshots = iq.size() / numSensors_;
    std::vector<float> spectrum;
    for (const auto &w : weights_) {
      float power = 0.0f;
      for (size_t t = 0; t < numSnapshots; ++t) {
        cf32 y = 0.0f;
        for (size_t m = 0; m < numSensors_; ++m)
          y += std::conj(w[m]) * iq[m * numSnapshots + t];
        power += y.real() * y.real() + y.imag() * y.imag();
      }
      spectrum.push_back(power / numSnapshots);
    }
    return spectrum;
  }

private:
  size_t numSensors_;
  std::vector<std::vector<cf32>> weights_;
};

static cf32 noise() { return {float(case_random() - 0.5), float(case_random() - 0.5)}; }

int main() {
  const size_t sensors = case_opaque(48), beams = case_opaque(721), snapshots = case_opaque(7000);
  Beamformer array(sensors, beams);
  for (size_t b = 0; b < beams; ++b)
    for (size_t m = 0; m < sensors; ++m)
      array.setWeight(b, m, noise());
  std::vector<cf32> iq(sensors * snapshots);
  for (cf32 &sample : iq)
    sample = noise();
  std::vector<float> spectrum;
  CASE_TIME(spectrum = array.scan(iq));
  case_hash(spectrum.data(), spectrum.size() * sizeof(float));
  return case_finish();
}
