// A store of a byte makes LLVM reload both ends of each vector.

// RUN: %weft_clang -x c++ -O3 -g -c -o /dev/null -Rpass=weft %s 2>&1 | FileCheck %s

#include <vector>

using Image = std::vector<std::vector<unsigned char>>;

void add(Image &a, const Image &b) {
  // CHECK: :[[@LINE+1]]:{{.*}}reordered loops (x, y) to (y, x)
  for (unsigned long x = 0; x < a[0].size(); x++)
    for (unsigned long y = 0; y < a.size(); y++)
      a[y][x] += b[y][x];
}
