// Statistics: the sample covariance matrix of a table with one row per observation.
#include "case.h"
#include <cassert>
#include <vector>

using Table = std::vector<std::vector<double>>;

KERNEL Table covariance(const Table &data) {
  assert(data.size() > 1);
  const size_t n = data.size(), p = data.at(0).size();

  std::vector<double> mean(p, 0.0);
  for (size_t j = 0; j < p; j++) {
    for (const auto &observation : data)
      mean[j] += observation[j];
    mean[j] /= n;
  }

  Table cov(p, std::vector<double>(p));
  for (size_t j = 0; j < p; j++) {
    for (size_t k = j; k < p; k++) {
      double sum = 0.0;
      for (size_t i = 0; i < n; i++)
        sum += (data[i][j] - mean[j]) * (data[i][k] - mean[k]);
      cov.at(j).at(k) = cov.at(k).at(j) = sum / (n - 1);
    }
  }
  return cov;
}

int main() {
  const size_t n = case_opaque(3000), p = case_opaque(410);
  Table data(n, std::vector<double>(p)), cov;
  for (auto &observation : data)
    for (double &x : observation)
      x = 10 * case_random();
  CASE_TIME(cov = covariance(data));
  for (const auto &row : cov)
    case_hash(row.data(), row.size() * sizeof(double));
  return case_finish();
}
