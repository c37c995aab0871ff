// Graphs: PageRank by power iteration on a dense matrix of edge weights.
#include "case.h"
#include <numeric>
#include <vector>

class WeightedGraph {
public:
  explicit WeightedGraph(unsigned n) : n_(n), weights_(std::size_t(n) * n) {}
  unsigned order() const { return n_; }
  void connect(unsigned from, unsigned to, float w) { weights_.at(from * n_ + to) = w; }
  float weight(unsigned from, unsigned to) const { return weights_[from * n_ + to]; }
  double outStrength(unsigned from) const {
    auto row = weights_.begin() + from * n_;
    return std::accumulate(row, row + n_, 0.0);
  }

private:
  unsigned n_;
  std::vector<float> weights_;
};

KERNEL std::vector<double> pageRank(const WeightedGraph &g, double damping, int iterations) {
  const unsigned n = g.order();
  std::vector<double> strength(n), rank(n, 1.0 / n);
  for (unsigned u = 0; u < n; ++u)
    strength[u] = g.outStrength(u);

  for (int it = 0; it < iterations; ++it) {
    std::vector<double> next(n);
    for (unsigned v = 0; v < n; ++v) {
      double incoming = 0;
      for (unsigned u = 0; u < n; ++u)
        incoming += rank[u] / strength[u] * g.weight(u, v);
      next[v] = (1 - damping) / n + damping * incoming;
    }
    rank = next;
  }
  return rank;
}

int main() {
  WeightedGraph g(case_opaque(2100));
  for (unsigned u = 0; u < g.order(); ++u)
    for (unsigned v = 0; v < g.order(); ++v)
      if (v == (u + 1) % g.order() || case_random() < 0.4)
        g.connect(u, v, 0.1 + case_random());
  const int iterations = case_opaque(40);
  std::vector<double> rank;
  CASE_TIME(rank = pageRank(g, 0.85, iterations));
  case_hash(rank.data(), rank.size() * sizeof(double));
  return case_finish();
}
