// Copies of a variable-length array would all become part of the frame.
// RUN: %weft_clang -O2 -S -emit-llvm -o - %s | FileCheck %s

// CHECK:     alloca i8, i{{[0-9]+}} %
// CHECK-NOT: alloca

static const int size[1000] = {[0] = 100000, [500] = 100000, [999] = 100000};

void one_at_a_time(void (*use)(char *)) {
  for (int i = 0; i < 1000; i++)
    if (size[i]) {
      char buffer[size[i]];
      use(buffer);
    }
}
