// In the pipeline the pass peels only where that lets the rest vectorize, and
// speaks only of loops that gain or would have.
// RUN: %weft_clang -O2 -gline-tables-only -fno-caret-diagnostics -Rpass='weft-peel|loop-vectorize' -Rpass-missed=weft-peel --target=x86_64-linux-gnu -mavx2 -S -emit-llvm -o %t.ll %s 2>&1 | FileCheck %s --implicit-check-not=weft-peel]
// RUN: %weft_clang -Os -Rpass=weft-peel -S -o /dev/null %s 2>&1 | count 0

// A second run, as in link-time optimization, finds nothing more.
// RUN: %weft_opt -passes='default<O2>' -pass-remarks=weft-peel -disable-output %t.ll 2>&1 | count 0

// Debug information and remarks change nothing.
// RUN: %weft_clang -O2 -c -o %t.plain.o %s
// RUN: %weft_clang -O2 -g -Rpass=weft -Rpass-missed=weft -c -o %t.debug.o %s 2>/dev/null
// RUN: llvm-objdump -d - <%t.plain.o >%t.plain
// RUN: llvm-objdump -d - <%t.debug.o | diff - %t.plain

#define NEXT in[i == n - 1 ? 0 : i + 1]

void ring(float *out, const float *in, int n) {
  // CHECK: :[[@LINE+2]]:3: remark: peeled the last 1 {{.*}}weft-peel]
  // CHECK: :[[@LINE+1]]:3: remark: vectorized loop
  for (int i = 0; i < n; i++)
    out[i] = in[i] + NEXT;
}

// A choice between values vectorizes as it is.
void weights(float *out, const float *in, int n) {
  for (int i = 0; i < n; i++)
    out[i] = in[i] * (i == n - 1 ? 0.5f : 3.0f);
}

// An ordered sum or a call would not vectorize after peeling either.
float ordered_sum(const float *in, int n) {
  float sum = 0;
  for (int i = 0; i < n; i++)
    sum += NEXT;
  return sum;
}

void use(float);
void calls(const float *in, int n) {
  for (int i = 0; i < n; i++)
    use(NEXT);
}

void forbidden(float *out, const float *in, int n) {
  // CHECK: remark: loop not peeled: {{.*}} (user-pragma) {{.*}}weft-peel]
#pragma clang loop vectorize(disable)
  for (int i = 0; i < n; i++)
    out[i] = in[i] + NEXT;
}

__attribute__((cold)) void cold(float *out, const float *in, int n) {
  // CHECK: :[[@LINE+1]]:3: remark: loop not peeled: {{.*}} (optimizing-for-size) {{.*}}weft-peel]
  for (int i = 0; i < n; i++)
    out[i] = in[i] + NEXT;
}
