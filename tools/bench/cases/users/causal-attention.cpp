// Machine learning: multi-head causal self-attention, softmax(Q K^T / sqrt(d)) V, on strided
// views of a packed QKV tensor.
#include "case.h"
#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

struct Tensor2D {
  float *data;
  int64_t sizes[2], strides[2];

  float &at(int64_t i, int64_t j) const { return data[i * strides[0] + j * strides[1]]; }
  Tensor2D columns(int64_t start, int64_t count) const {
    return {data + start * strides[1], {sizes[0], count}, {strides[0], strides[1]}};
  }
};

KERNEL void attention(const Tensor2D &q, const Tensor2D &k, const Tensor2D &v,
                      const Tensor2D &out) {
  const int64_t seq_len = q.sizes[0], head_dim = q.sizes[1];
  const float scale = 1.0f / std::sqrt(static_cast<float>(head_dim));

  for (int64_t t = 0; t < seq_len; ++t) {
    std::vector<float> scores(t + 1);
    for (int64_t s = 0; s <= t; ++s) {
      float dot = 0.0f;
      for (int64_t d = 0; d < head_dim; ++d)
        dot += q.at(t, d) * k.at(s, d);
      scores[s] = dot * scale;
    }

    const float top = *std::max_element(scores.begin(), scores.end());
    for (float &score : scores)
      score = std::exp(score - top);
    const float total = std::accumulate(scores.begin(), scores.end(), 0.0f);

    for (int64_t d = 0; d < head_dim; ++d) {
      float mixed = 0.0f;
      for (int64_t s = 0; s <= t; ++s)
        mixed += scores[s] * v.at(s, d);
      out.at(t, d) = mixed / total;
    }
  }
}

int main() {
  const int64_t seq_len = case_opaque(600), heads = case_opaque(6), head_dim = case_opaque(128);
  const int64_t dim = heads * head_dim, unit = case_opaque(1);
  std::vector<float> packed(seq_len * 3 * dim), result(seq_len * dim);
  for (float &x : packed)
    x = 2 * case_random() - 1;
  const Tensor2D qkv{packed.data(), {seq_len, 3 * dim}, {3 * dim, unit}};
  const Tensor2D out{result.data(), {seq_len, dim}, {dim, unit}};
  for (int64_t first = 0; first < dim; first += head_dim)
    CASE_TIME(attention(qkv.columns(first, head_dim), qkv.columns(dim + first, head_dim),
                        qkv.columns(2 * dim + first, head_dim), out.columns(first, head_dim)));
  case_hash(result.data(), result.size() * sizeof(float));
  return case_finish();
}
