// A test stays unless all its odd iterations are peeled at its own end.
// RUN: clang --target=x86_64-linux-gnu -O2 -Xclang -disable-llvm-passes -S -emit-llvm %s -o %t.ll
// RUN: %weft_opt -passes='sroa,weft-peel<first=3;last=1>' -pass-remarks=weft -disable-output \
// RUN:   %t.ll 2>&1 | FileCheck %s

void use(long);

// CHECK: frees the rest of 1 test
void f(long n) {
  for (long i = 0; i < n; i++)
    use(i < 3), use(i < n - 3);
}
