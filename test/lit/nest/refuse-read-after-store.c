// The guard reads a size only once it has tested that the stores before it leave the earlier sizes
// alone. Here it would need that very size to tell where they go.

// RUN: %weft_clang --target=x86_64-linux-gnu -O2 -g -S -emit-llvm -o /dev/null %s \
// RUN:   -mllvm -weft-force -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics 2>&1 \
// RUN:   | FileCheck %s

void apart(long n, char *out, char *restrict other, const long *count) {
  // CHECK: :[[@LINE+1]]:3: remark: {{.*}}reordered loops
  for (long i = 0; i < n; i++) {
    for (long j = 0; j < n; j++)
      out[j * 99 + i] = 0;
    for (long j = 0; j < *count; j++)
      other[j * 99 + i] = 1;
  }
}

void same(long n, char *out, const long *count) {
  // CHECK: :[[@LINE+1]]:3: remark: {{.*}}(reloaded-under-condition)
  for (long i = 0; i < n; i++) {
    for (long j = 0; j < n; j++)
      out[j * 99 + i] = 0;
    for (long j = 0; j < *count; j++)
      out[j * 99 + i] += 1;
  }
}
