// Machine learning: the assignment step of k-means, which labels each sample with its nearest
// centroid and returns the inertia.
#include "case.h"
#include <algorithm>
#include <cassert>
#include <vector>

struct Sample {
  std::vector<float> features;
  int cluster = -1;
};

static float squared_distance(const std::vector<float> &a, const std::vector<float> &b) {
  assert(a.size() == b.size());
  float total = 0;
  for (std::size_t d = 0; d < a.size(); ++d)
    total += (a[d] - b[d]) * (a[d] - b[d]);
  return total;
}

KERNEL double assign(std::vector<Sample> &samples,
                     const std::vector<std::vector<float>> &centroids) {
  double inertia = 0;
  std::vector<float> distances(centroids.size());
  for (Sample &sample : samples) {
    std::transform(centroids.begin(), centroids.end(), distances.begin(),
                   [&](const auto &c) { return squared_distance(sample.features, c); });
    auto nearest = std::min_element(distances.begin(), distances.end());
    sample.cluster = nearest - distances.begin();
    inertia += *nearest;
  }
  return inertia;
}

int main() {
  const std::size_t n = case_opaque(8000), dim = case_opaque(200), k = case_opaque(250);
  std::vector<Sample> samples(n);
  for (Sample &sample : samples) {
    sample.features.resize(dim);
    std::generate(sample.features.begin(), sample.features.end(), case_random);
  }
  std::vector<std::vector<float>> centroids;
  for (std::size_t c = 0; c < k; ++c)
    centroids.push_back(samples[c * (n / k)].features);
  double inertia;
  CASE_TIME(inertia = assign(samples, centroids));
  case_hash(&inertia, sizeof inertia);
  for (const Sample &sample : samples)
    case_hash(&sample.cluster, sizeof sample.cluster);
  return case_finish();
}
