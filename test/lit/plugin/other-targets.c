// Code for a GPU, for BPF or for a 16-bit processor is left alone.

// DEFINE: %{cc} = %weft_clang -O2 -S -o /dev/null -Rpass=weft %s
// RUN: %{cc} --target=x86_64-linux-gnu 2>&1 | FileCheck %s
// RUN: %{cc} --target=nvptx64-nvidia-cuda -march=sm_70 2>&1 | count 0
// RUN: %{cc} --target=amdgcn-amd-amdhsa -mcpu=gfx900 -nogpulib 2>&1 | count 0
// RUN: %{cc} --target=bpf 2>&1 | count 0
// RUN: %{cc} --target=msp430 2>&1 | count 0

struct Bytes {
  int n;
  char *p;
};

void flip(struct Bytes *b) {
  // CHECK: weft-licm
  for (int i = 0; i < b->n; i++)
    b->p[i] ^= 3;
}

void columns(int n, int *a) {
  // CHECK: reordered
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      a[i * n + j] *= 2;
}
