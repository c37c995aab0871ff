// Ordinary code on the standard containers. It is compiled, never run.
#include <algorithm>
#include <deque>
#include <functional>
#include <list>
#include <map>
#include <numeric>
#include <queue>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

struct Edge {
  int To;
  double Length;
};
using Graph = std::vector<std::vector<Edge>>;
using Matrix = std::vector<std::vector<double>>;

std::vector<double> findDistances(const Graph &Roads, int Start) {
  using Item = std::pair<double, int>;
  std::vector<double> Best(Roads.size(), 1e300);
  std::priority_queue<Item, std::vector<Item>, std::greater<>> Open;
  Best[Start] = 0;
  Open.emplace(0, Start);
  while (!Open.empty()) {
    auto [Distance, From] = Open.top();
    Open.pop();
    for (const Edge &Road : Roads[From])
      if (Distance + Road.Length < Best[Road.To]) {
        Best[Road.To] = Distance + Road.Length;
        Open.emplace(Best[Road.To], Road.To);
      }
  }
  return Best;
}

std::set<int> findReachable(const Graph &Roads, int Start) {
  std::set<int> Seen = {Start};
  for (std::deque<int> Open = {Start}; !Open.empty(); Open.pop_front())
    for (const Edge &Road : Roads[Open.front()])
      if (Seen.insert(Road.To).second)
        Open.push_back(Road.To);
  return Seen;
}

std::vector<std::pair<std::string, int>> rankWords(const std::string &Text) {
  std::unordered_map<std::string, int> Counts;
  std::string Word;
  for (char Letter : Text)
    if (Letter != ' ')
      Word += Letter;
    else if (!Word.empty())
      ++Counts[std::exchange(Word, {})];
  std::vector<std::pair<std::string, int>> Ranks(Counts.begin(), Counts.end());
  std::stable_sort(Ranks.begin(), Ranks.end(),
                   [](auto &A, auto &B) { return A.second > B.second; });
  return Ranks;
}

std::map<int, double> findMedians(std::map<int, std::vector<double>> Groups) {
  std::map<int, double> Medians;
  for (auto &[Key, Values] : Groups) {
    std::sort(Values.begin(), Values.end());
    if (!Values.empty())
      Medians[Key] = Values[Values.size() / 2];
  }
  return Medians;
}

int sumDistinct(std::list<int> Values) {
  Values.sort();
  Values.unique();
  return std::accumulate(Values.begin(), Values.end(), 0);
}

Matrix multiply(const Matrix &A, const Matrix &B) {
  Matrix C(A.size(), std::vector<double>(B[0].size()));
  for (size_t I = 0; I < A.size(); ++I)
    for (size_t J = 0; J < B[0].size(); ++J)
      for (size_t K = 0; K < B.size(); ++K)
        C[I][J] += A[I][K] * B[K][J];
  return C;
}
