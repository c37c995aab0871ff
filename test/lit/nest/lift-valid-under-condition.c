// A global can be read whether or not the test ever passes.

// RUN: %weft_clang -O2 -g -S -emit-llvm -o /dev/null %s -mllvm -weft-force \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s

struct image {
  int width, height;
  char *pixels;
};

struct image g;

void f(int n, const char *on) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}}reordered loops (j, i) to (i, j)
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      if (on[i])
        g.pixels[i * g.width + j]++;
}
