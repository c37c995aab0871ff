/* All the library that the program has on 32-bit x86, so any other call fails to link. */
#include "kernels.h"

int main(void);

static long call_kernel(long number, long first, long second, long third) {
  __asm__ volatile("int $0x80" : "+a"(number) : "b"(first), "c"(second), "d"(third) : "memory");
  return number;
}

long write(int file, const void *bytes, size_t size) {
  return call_kernel(4, file, (long)bytes, size);
}

/* The program holds one block at a time. */
void *malloc(size_t size) {
  static _Alignas(16) char heap[1 << 20];
  return size <= sizeof heap ? heap : NULL;
}

void free(void *block) {}

void *memset(void *to, int byte, size_t size) {
  for (size_t i = 0; i < size; i++)
    ((char *)to)[i] = byte;
  return to;
}

void *memcpy(void *to, const void *from, size_t size) {
  for (size_t i = 0; i < size; i++)
    ((char *)to)[i] = ((const char *)from)[i];
  return to;
}

__attribute__((force_align_arg_pointer)) void _start(void) { call_kernel(1, main(), 0, 0); }
