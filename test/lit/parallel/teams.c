// How many threads a run starts, and what it leaves in errno and in a
// thread-local array. GCC's runtime serves every version of LLVM.

// RUN: %weft_clang -O2 -g -mllvm -weft-parallel -c %s -o %t.o
// RUN: clang %t.o -lgomp -lm -o %t
// RUN: env OMP_NUM_THREADS=3 %t | FileCheck %s -DN=3
// RUN: env OMP_NUM_THREADS=1 %t | FileCheck %s -DN=1
// RUN: env OMP_NUM_THREADS=3 OMP_MAX_ACTIVE_LEVELS=4 %t nested | FileCheck %s --check-prefix=NESTED

// A program's own stubs must not make each thread do all the work.
// RUN: echo 'int omp_get_thread_num(void) { return 0; }' > %t.stub.c
// RUN: clang %t.o %t.stub.c -lgomp -lm -o %t
// RUN: env OMP_NUM_THREADS=3 %t | FileCheck %s -DN=3
// RUN: echo 'int omp_get_num_threads(void) { return 1; }' >> %t.stub.c
// RUN: clang %t.o %t.stub.c -lgomp -lm -o %t
// RUN: env OMP_NUM_THREADS=3 %t | FileCheck %s -DN=3

#include <dirent.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>

enum { LARGE = 1 << 22 };
static double values[LARGE];
static _Thread_local float own[1 << 18];

void GOMP_parallel(void (*)(void *), void *, unsigned, unsigned);
int omp_get_thread_num(void);

static int threads(void) {
  DIR *tasks = opendir("/proc/self/task");
  int count = 0;
  for (struct dirent *entry; (entry = readdir(tasks));)
    count += entry->d_name[0] != '.';
  closedir(tasks);
  return count;
}

__attribute__((noinline)) void halve(long n, double *a) {
  for (long i = 0; i < n; i++)
    a[i] = (a[i] + 2) / 3;
}

__attribute__((noinline)) void roots(long n, double *a) {
  for (long i = 0; i < n; i++)
    a[i] = sqrt(a[i]);
}

__attribute__((noinline)) void fill_own(void) {
  for (int i = 0; i < 1 << 18; i++)
    own[i] = 7 / (own[i] + 3) / (own[i] + 5) / (own[i] + 7);
}

__attribute__((noinline)) void spread(long n, int *out, const int *value) {
  for (long i = 0; i < n; i++)
    out[i] = out[i] / 3 + *value;
}

static void member(void *unused) {
  halve(LARGE / 2, values + omp_get_thread_num() * (LARGE / 2));
}

int main(int argc, char **argv) {
  if (argc > 1) {
    GOMP_parallel(member, 0, 2, 0);
    // NESTED: 2 threads, 0.667 0.667 0.667
    printf("%d threads, %.3f %.3f %.3f\n", threads(), values[0], values[LARGE / 2 - 1],
           values[LARGE - 1]);
    return 0;
  }
  halve(1000, values);
  // CHECK: small: 1
  printf("small: %d\n", threads());

  errno = ERANGE;
  halve(LARGE, values);
  int kept = errno == ERANGE;
  // CHECK: large: [[N]], errno kept: 1, 0.889 0.667
  printf("large: %d, errno kept: %d, %.3f %.3f\n", threads(), kept, values[0], values[LARGE - 1]);

  values[LARGE - 1] = -1;
  errno = 0;
  roots(LARGE, values);
  // CHECK: errno set: 1
  printf("errno set: %d\n", errno == EDOM);
  errno = EDOM;

  static int copies[LARGE];
  spread(LARGE, copies, &errno);
  // CHECK: errno read: 1 1
  printf("errno read: %d %d\n", copies[0] == EDOM, copies[LARGE - 1] == EDOM);

  fill_own();
  // CHECK: own: 0.067 0.067
  printf("own: %.3f %.3f\n", own[0], own[(1 << 18) - 1]);
}
