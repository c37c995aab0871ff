// Graphs: the cheapest route between every pair of vertices that uses at most a given number
// of edges, by repeated min-plus products.
#include "case.h"
#include <algorithm>
#include <vector>
using namespace std;

const int INF = 1000000000;

KERNEL vector<vector<int>> cheapest(const vector<vector<int>> &cost, int maxHops) {
  int n = cost.size();
  auto dist = cost;
  for (int hops = 2; hops <= maxHops; hops++) {
    vector<vector<int>> longer(n, vector<int>(n, INF));
    for (int s = 0; s < n; s++)
      for (int t = 0; t < n; t++)
        for (int via = 0; via < n; via++)
          longer[s][t] = min(longer[s][t], dist[s][via] + cost[via][t]);
    dist.swap(longer);
  }
  return dist;
}

int main() {
  int n = case_opaque(530), maxHops = case_opaque(4);
  vector<vector<int>> cost(n, vector<int>(n, INF)), dist;
  for (int u = 0; u < n; u++) {
    for (int v = 0; v < n; v++)
      if (case_random() < 0.02)
        cost[u][v] = 1 + case_random_bits() % 1000;
    cost[u][u] = 0;
  }
  CASE_TIME(dist = cheapest(cost, maxHops));
  for (auto &row : dist)
    case_hash(row.data(), row.size() * sizeof(int));
  return case_finish();
}
