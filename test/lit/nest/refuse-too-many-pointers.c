// Seventeen arrays that are written make 136 pairs. The IR stays exactly as it
// was.

// RUN: clang -O3 -g -fno-vectorize -fno-unroll-loops -S -emit-llvm %s -o %t.in
// RUN: %weft_opt -passes=weft-interchange -S %t.in -o %t.after \
// RUN:   -pass-remarks=weft -pass-remarks-missed=weft 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: opt -S %t.in | diff - %t.after

#define EACH(F)                                                                \
  F(a) F(b) F(c) F(d) F(e) F(f) F(g) F(h) F(k) F(l) F(m) F(o) F(p) F(q) F(r)   \
  F(s) F(t)
#define DECLARE(x) , double x[][512]
#define SET(x) x[i][j] = 1;

void set(int n EACH(DECLARE)) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{[0-9]+}}: loops left as they are: {{.*}}(too-many-pointers)
  for (int j = 0; j < 512; j++)
    for (int i = 0; i < n; i++) {
      EACH(SET)
    }
}
