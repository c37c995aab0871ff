// Nests in coroutines, OpenMP regions and try blocks. Weft must rewrite each marked loop.
#include <coroutine>
#include <cstdio>

#define KERNEL extern "C" __attribute__((noinline))
#define PRODUCT(rows)                                                                              \
  for (long i = 0; i < (rows); i++)                                                                \
    for (long j = 0; j < n; j++)                                                                   \
      for (long k = 0; k < n; k++)                                                                 \
        c[i * n + j] += a[i * n + k] * b[k * n + j]

constexpr long Side = 131, Size = Side * Side;
static double A[Size], B[Size], C[Size];

KERNEL void show(const char *name) {
  unsigned hash = 0;
  for (unsigned long i = 0; i < sizeof C; i++)
    hash = hash * 31 + reinterpret_cast<unsigned char *>(C)[i];
  std::printf("%s %08x\n", name, hash);
}

struct Task {
  struct promise_type {
    // Scratch space in the frame would be on the heap.
    static void *operator new(std::size_t size) {
      std::printf("frame below 1 KiB: %d\n", size < 1024);
      return ::operator new(size);
    }
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(double value) {
      std::printf("yielded %a\n", value);
      return {};
    }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<> handle;
};

__attribute__((noinline)) Task rounds(long n, double *c, double *a, double *b) {
  for (int round = 0; round < 3; round++) {
    PRODUCT(n); // rewritten
    co_yield c[round];
    // The temporary is in the frame, and is filled and read on two sides of a suspension.
    double *half = new double[n * n];
    for (long i = 0; i < n * n; i++)
      half[i] = c[i] / 2;
    co_yield 0;
    for (long i = 0; i < n * n; i++)
      c[i] -= half[i];
    delete[] half;
  }
  for (long j = 0; j < 3; j++)
    for (long i = 0; i < 3; i++)
      co_yield c[i * n + j] += a[i * n + j];
}

// Resumes from a new depth of the stack each time, and changes what the coroutine reads.
KERNEL void drive(std::coroutine_handle<> task, int depth) {
  volatile char *used = static_cast<char *>(__builtin_alloca(40000 + depth * 64));
  for (int i = 0; i < 40000; i++)
    used[i] = -1;
  task.resume();
  C[depth] += 1, B[depth] -= 1;
  if (!task.done())
    drive(task, depth + 1);
}

KERNEL void bands(long n, double *whole, double *left, double *b) {
#pragma omp parallel for num_threads(3) // rewritten
  for (long band = 0; band < 4; band++) {
    double *c = whole + band * 32 * n, *a = left + band * 32 * n;
    PRODUCT(32);
  }
}

KERNEL void shared_rows(long n, double *c, double *a, double *b) {
#pragma omp parallel for num_threads(3) schedule(dynamic, 20) // rewritten
  PRODUCT(n);
}

KERNEL void fail_if(bool fails) {
  if (fails)
    throw 1;
}

// Were the panel not given back when an exception leaves, this would exhaust the stack.
KERNEL int attempts(long n, double *c, double *a, double *b) {
  int caught = 0;
  for (int attempt = 0; attempt < 600; attempt++)
    try {
      PRODUCT(n); // rewritten
      fail_if(attempt % 8);
    } catch (int thrown) {
      caught += thrown;
    }
  return caught;
}

KERNEL void checked(long n, long limit, double *c, double *a) {
  try {
    for (long j = 0; j < n; j++) // rewritten
      for (long i = 0; i < n; i++) {
        if (i * n + j >= limit)
          throw i;
        c[i * n + j] += a[i * n + j];
      }
  } catch (long row) {
    std::printf("stopped in row %ld\n", row);
  }
}

int main() {
  for (long i = 0; i < Size; i++)
    A[i] = i % 17 / 7.0, B[i] = i % 23 / 3.0;
  volatile long n = Side;
  Task task = rounds(n, C, A, B);
  drive(task.handle, 0);
  task.handle.destroy();
  show("coroutine");
  bands(n, C, A, B);
  shared_rows(n, C, A, B);
  show("threads");
  std::printf("caught %d\n", attempts(n / 3, C, A, B));
  checked(n, Size, C, A);
  checked(n, Size - 50, C, A);
  show("exceptions");
}
