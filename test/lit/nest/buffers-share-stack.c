// The limit of 32 KiB is for all buffers together, alignment included.

// RUN: clang -O3 -fno-vectorize -fno-unroll-loops -fno-slp-vectorize -S \
// RUN:   -emit-llvm %s -o - | %weft_opt -passes=weft-nest -S -o %t.six
// RUN: clang -O3 -fno-vectorize -fno-unroll-loops -fno-slp-vectorize -S \
// RUN:   -DEIGHT -emit-llvm %s -o - | %weft_opt -passes=weft-nest -S -o %t.eight
// RUN: FileCheck %s < %t.six
// RUN: awk '/call i64 @llvm.annotation/ { if ((bytes[FILENAME] += $6 + 64) > 32768) exit 1 }' \
// RUN:   %t.six %t.eight

// CHECK-COUNT-6: = call i64 @llvm.annotation.i64.p0(i64 {{[0-9]+}},

#ifdef EIGHT
#define EACH(F) F(0) F(1) F(2) F(3) F(4) F(5) F(6) F(7)
#else
#define EACH(F) F(0) F(1) F(2) F(3) F(4) F(5)
#endif
#define START(k) double s##k = 0;
#define ADD(k) s##k += a[k][i][j];
#define STORE(k) v[k][j] = s##k;

void sums(double a[restrict][2000][2000], float v[restrict][2000]) {
  for (int j = 0; j < 2000; j++) {
    EACH(START)
    for (int i = 0; i < 2000; i++) {
      EACH(ADD)
    }
    EACH(STORE)
  }
}
