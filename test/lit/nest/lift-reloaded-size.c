// A store of a char might change the sizes and the pointer. The guard reads
// them once.

// RUN: %weft_clang -O2 -g -S -emit-llvm -o /dev/null %s -mllvm -weft-force \
// RUN:   -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s

struct image {
  int width, height;
  char *pixels;
};

void f(struct image *p) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}}reordered loops (j, i) to (i, j)
  for (int j = 0; j < p->width; j++)
    for (int i = 0; i < p->height; i++)
      p->pixels[i * p->width + j]++;
}
