// A store that leaves its loop must still be there after a longjmp, although the array is restrict
// and the other way on overwrites the element.
// DEFINE: %{passes} =
// DEFINE: %{run} = %weft_opt -weft-force -passes='sroa,simplifycfg,loop-rotate,%{passes}' %t.bc \
// DEFINE:     -pass-remarks=weft -o %t.weft.bc 2>&1 | FileCheck %s --check-prefix=CHANGED \
// DEFINE:   && clang -O2 -fno-unroll-loops %t.weft.bc -o %t && %t | FileCheck %s
// RUN: clang -O2 -Xclang -disable-llvm-passes -emit-llvm -c %s -o %t.bc
// REDEFINE: %{passes} = weft-peel<last=1>
// RUN: %{run}
// REDEFINE: %{passes} = weft-unroll<count=4>
// RUN: %{run}
// REDEFINE: %{passes} = weft-licm
// RUN: %{run}
// The jump follows an intrinsic.
// RUN: clang -O2 -Xclang -disable-llvm-passes -emit-llvm -c %s -o %t.bc -DNOTED
// RUN: %{run}
// Inlining has turned the restrict parameters into scopes.
// RUN: clang -O2 -Xclang -disable-llvm-passes -emit-llvm -c %s -o - -DINLINED \
// RUN:   | opt -passes='function(sroa),always-inline' -o %t.bc
// RUN: %{run}
// CHANGED: remark:
// CHECK: 12 3

int printf(const char *, ...);
void *place[5];
__attribute__((noreturn, noinline)) void fail(void) { __builtin_longjmp(place, 1); }

#ifdef INLINED
#define FILL __attribute__((always_inline)) static
#else
#define FILL __attribute__((noinline))
#endif
char note[64];

FILL void fill(long *restrict a, long *restrict last, long step, int fails) {
  for (long i = 0; i < 4; i++) {
    a[i] = (i + 1) * step;
    *last = i;
  }
  if (fails) {
#ifdef NOTED
    __builtin_prefetch(note);
#endif
    fail();
  }
  a[3] = *last = 0;
}

__attribute__((noinline)) void start(long *a, long *last, int count) { fill(a, last, 3 * count, count); }

long a[4], last;
int main(int count, char **words) {
  if (!__builtin_setjmp(place))
    start(a, &last, count);
  printf("%ld %ld\n", a[3], last);
}
