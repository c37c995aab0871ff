// A callee must be the one that will run, compiled alike, and free to be inlined.
// RUN: %fuse_calls %s -o %t.ll 2>&1 | FileCheck %s --implicit-check-not=remark:
// RUN: %fuse_calls -fPIC -fsemantic-interposition %s -o %t.ll 2>&1 | FileCheck %s --check-prefix=SHARED
#include "Inputs/sweeps.h"

#define CHAIN(name, ...)                                                       \
  __VA_ARGS__ void name(PARAMETERS) { SCALE }                                  \
  void twice_##name(PARAMETERS) { name(n, a, by); name(n, a, -by); }

// SHARED: :[[@LINE+2]]:{{[0-9]+}}: remark: {{.*}} take the place of 'plain' {{.*}} (callee-interposable)
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: fused 2 loops of 'plain'
CHAIN(plain)
// SHARED: :[[@LINE+2]]:{{[0-9]+}}: remark: fused 2 loops of 'hidden'
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: fused 2 loops of 'hidden'
CHAIN(hidden, __attribute__((visibility("hidden"))))
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}} 'weak' {{.*}} (callee-interposable)
CHAIN(weak, __attribute__((weak)))
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}} 'apart' is marked noinline {{.*}} (callee-kept-apart)
CHAIN(apart, __attribute__((noinline)))
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}} 'small' {{.*}} (callee-kept-apart)
CHAIN(small, __attribute__((minsize)))
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: remark: {{.*}} 'wider' is compiled for another {{.*}} (callee-other-target)
CHAIN(wider, __attribute__((target("avx2"))))

// LLVM could inline these, but a multiply-add would then round once where it rounded twice.
// CHECK: :[[@LINE+1]]:{{.*}} 'plain' {{.*}} (callee-other-target)
__attribute__((target("fma"))) void richer(PARAMETERS) { plain(n, a, by); plain(n, a, by); }

// CHECK: :[[@LINE+2]]:{{.*}} 'plain' {{.*}} (callee-kept-apart)
void one_call_apart(PARAMETERS) {
  plain(n, a, by);
  [[clang::noinline]] plain(n, a, by);
}
