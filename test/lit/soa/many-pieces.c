// Short copies of many small elements would become thousands of instructions.
// DEFINE: %{cc} = %weft_clang --target=x86_64-linux-gnu -O2 -S -emit-llvm -o /dev/null \
// DEFINE:   -mllvm -weft-force -Rpass=weft-soa -Rpass-missed=weft-soa %s
// RUN: %{cc} -DBYTES=24 2>&1 | FileCheck %s --check-prefix=SPLIT
// RUN: %{cc} -DBYTES=1000 2>&1 | FileCheck %s --check-prefix=KEPT

static struct Pair {
  char key, count;
} pairs[100000];

void exchange(int i, char *out, const char *in) {
  __builtin_memcpy(out, &pairs[i], BYTES);
  __builtin_memcpy(&pairs[i], in, BYTES);
}

// SPLIT: remark: split the array of 'Pair'
// KEPT: remark: array of 'Pair' not split{{.*}} (pointers-too-complex)
void count(int n, int rounds) {
  for (int round = 0; round < rounds; round++)
    for (int i = 0; i < n; i++)
      pairs[i].count ^= round + i;
}
