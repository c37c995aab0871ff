// The last vector has one lane. LLVM 22 would store all four bytes of the sum that it truncates.
// DEFINE: %{cc} = clang --target=x86_64-linux-gnu -O3 -march=znver4 -mprefer-vector-width=512 -w -S -o -
// RUN: %{cc} -fno-vectorize -fno-slp-vectorize -fno-unroll-loops -emit-llvm %s \
// RUN:   | %weft_opt -passes=weft-nest -weft-force -pass-remarks=weft -o %t.bc 2>&1 | FileCheck %s --check-prefix=REMARK
// RUN: %{cc} %t.bc | FileCheck %s

// REMARK: jammed 48 iterations
// CHECK-NOT: {{vmov(d|ss) %xmm[0-9]+, \(}}
void f(long steps, long from, long to, const unsigned *in, signed char *out) {
  for (long t = 0; t < steps; t++)
    for (long j = 1; j <= 33; j++)
      for (long k = 1; k <= 33; k++)
        out[k * to + j] = in[(k - 1) * from + j + 1] - 2 * in[(k - 1) * from + j] + in[k * from + j + 1];
}
