// With a guard that always passes, the buffer would become part of the frame
// and be held across the call, which may lead back here.

// RUN: %weft_clang -O3 -c %s -o %t.o -fstack-usage -Rpass=weft -Rpass-missed=weft-nest 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARK
// RUN: FileCheck %s < %t.su

// REMARK: in a small buffer
// CHECK: :f{{[[:space:]]+[0-9]?[0-9]?[0-9][[:space:]]+}}static

float a[1024][1024], c[1024];
void g(int);
void f(int depth) {
  for (int i = 0; i < 1024; i++) {
    float sum = 0;
    for (int k = 0; k < 1024; k++)
      sum += a[k][i];
    c[i] += sum;
  }
  if (depth)
    g(depth - 1);
  g(0);
}

// Nor may the nest itself make such a call while it has a buffer.
__attribute__((const)) float deeper(float);
void calls_inside(void) {
  // REMARK: :[[@LINE+1]]:3: {{.*}} (in-recursion)
  for (int i = 0; i < 1024; i++) {
    float sum = 0;
    for (int k = 0; k < 1024; k++)
      sum += a[k][i];
    c[i] += deeper(sum);
  }
}
