// Imaging: grey-level closing (dilation, then erosion) of a region of a 16-bit image with a
// square window that is clipped at the borders.
#include "case.h"
#include <algorithm>
#include <cstdint>
#include <vector>

template <typename T> struct ImageView {
  T *data;
  int width, height;
  std::ptrdiff_t stride;

  T &operator()(int x, int y) const { return data[y * stride + x]; }
  ImageView crop(int x, int y, int w, int h) const { return {&(*this)(x, y), w, h, stride}; }
};

using Gray16 = ImageView<std::uint16_t>;

template <typename Pick> static void rankFilter(Gray16 src, Gray16 dst, int radius, Pick pick) {
  for (int y = 0; y < src.height; ++y) {
    for (int x = 0; x < src.width; ++x) {
      auto value = src(x, y);
      for (int yy = std::max(y - radius, 0); yy <= std::min(y + radius, src.height - 1); ++yy)
        for (int xx = std::max(x - radius, 0); xx <= std::min(x + radius, src.width - 1); ++xx)
          value = pick(value, src(xx, yy));
      dst(x, y) = value;
    }
  }
}

KERNEL void closing(Gray16 src, Gray16 dst, int radius) {
  std::vector<std::uint16_t> buffer(src.width * src.height);
  Gray16 dilated{buffer.data(), src.width, src.height, src.width};
  rankFilter(src, dilated, radius, [](auto a, auto b) { return std::max(a, b); });
  rankFilter(dilated, dst, radius, [](auto a, auto b) { return std::min(a, b); });
}

int main() {
  const int width = case_opaque(2560), height = case_opaque(2160), radius = case_opaque(3);
  std::vector<std::uint16_t> in(width * height), out(width * height);
  std::generate(in.begin(), in.end(), [] { return case_random_bits() >> 20; });
  const Gray16 src{in.data(), width, height, width}, dst{out.data(), width, height, width};
  const int w = width - 70, h = height - 50;
  CASE_TIME(closing(src.crop(35, 25, w, h), dst.crop(35, 25, w, h), radius));
  case_hash(out.data(), out.size() * sizeof out[0]);
  return case_finish();
}
