/* Memory that ends at a page which faults, and a way out of a kernel that does not return. */
#ifndef FENCE_H
#define FENCE_H

#include "case.h"

#include <setjmp.h>
#include <sys/mman.h>
#include <unistd.h>

/* With a size of zero, the result itself faults. */
static void *fenced(size_t bytes) {
  size_t page = (size_t)sysconf(_SC_PAGESIZE), usable = (bytes + page - 1) / page * page;
  char *start = mmap(0, usable + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED || mprotect(start + usable, page, PROT_NONE))
    abort();
  return start + usable - bytes;
}

/* Zeros that fault when they are stored to. */
static inline void *read_only(void) {
  void *start = mmap(0, 1 << 16, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED)
    abort();
  return start;
}

static jmp_buf on_failure;

__attribute__((noreturn, noinline)) static void fail(void) { longjmp(on_failure, 1); }

#define UNTIL_FAILURE(call)                                                                        \
  do {                                                                                             \
    if (!setjmp(on_failure))                                                                       \
      call;                                                                                        \
  } while (0)

#endif
