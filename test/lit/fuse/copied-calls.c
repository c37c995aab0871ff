// Calls in the fused loop must compute and do what those of the source did.

// RUN: clang --target=x86_64-linux-gnu -march=x86-64-v3 -O2 -fno-vectorize -fno-unroll-loops \
// RUN:   -S -emit-llvm %s -o - | %weft_opt -passes=weft-fuse -weft-force -S | FileCheck %s

double sin(double), log(double), exp(double);

// The forwarded constant is hidden, or LLVM would take the sine with the compiler's library.
// CHECK-LABEL: @of_constant(
// CHECK:       [[HIDDEN:%[0-9]+]] = call double @llvm.arithmetic.fence.f64(double 1.5
// CHECK:       call double @sin(double noundef [[HIDDEN]])
// CHECK:       weft.original:
void of_constant(long n, double *restrict a, double *restrict b) {
  for (long i = 0; i < n; i++)
    a[i] = 1.5;
  for (long i = 0; i < n; i++)
    b[i] = sin(a[i]);
}

// Nor is a call folded as it is copied: the machine multiplies, where the compiler calls pow.
// CHECK-LABEL: @of_constant_exponent(
// CHECK:       [[BASE:%[0-9]+]] = call double @llvm.arithmetic.fence.f64(double 1.1
// CHECK:       call double @llvm.powi.f64.i32(double [[BASE]], i32 13)
// CHECK:       weft.original:
void of_constant_exponent(long n, int *restrict e, double *restrict b) {
  for (long i = 0; i < n; i++)
    e[i] = 13;
  for (long i = 0; i < n; i++)
    b[i] = __builtin_powi(1.1, e[i]);
}

// The second logarithm equals the first, but sets errno again.
// CHECK-LABEL: @repeated(
// CHECK:       call double @log(
// CHECK:       call double @exp(
// CHECK:       call double @log(
// CHECK:       weft.original:
void repeated(long n, double *restrict a, double *restrict b, double *restrict c,
              double *restrict d) {
  for (long i = 0; i < n; i++)
    a[i] += 1;
  for (long i = 0; i < n; i++) {
    double x = a[i];
    b[i] = log(x);
    c[i] = exp(x);
    d[i] = log(x);
  }
}
