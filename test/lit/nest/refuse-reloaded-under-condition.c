// If the test never passes, p need not point anywhere.

// RUN: %weft_clang -O2 -g -S -emit-llvm -o /dev/null %s -mllvm -weft-force \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s

struct image {
  int width, height;
  char *pixels;
};

void f(int n, const char *on, struct image *p) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}}(reloaded-under-condition)
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      if (on[i])
        p->pixels[i * p->width + j]++;
}
