// A recursion may count on small frames, or on tail calls.

// RUN: %weft_clang --target=x86_64-linux-gnu -march=x86-64-v3 -O2 -S %s -o - | FileCheck %s

#define PRODUCT                                                                \
  for (long i = 0; i < n; i++)                                                 \
    for (long j = 0; j < n; j++)                                               \
      for (long k = 0; k < n; k++)                                             \
        c[i * n + j] += a[i * n + k] * b[k * n + j]

// The way back may lie in another file. The fast version must not cost the tail call.
// CHECK-LABEL: ping:
// CHECK: callq ping.weft.fast
// CHECK: jmp pong@PLT # TAILCALL
void pong(long, double *, double *, double *);
void ping(long n, double *a, double *b, double *c) {
  PRODUCT;
  pong(n, a, b, c);
}

// CHECK-LABEL: {{^}}there:
// CHECK: callq there.weft.fast
void back(long, double *, double *, double *);
__attribute__((noinline)) void there(long n, double *a, double *b, double *c) {
  PRODUCT;
  back(n - 1, a, b, c);
  *c += 1;
}
__attribute__((noinline)) void back(long n, double *a, double *b, double *c) {
  if (n)
    there(n, b, a, c);
}

typedef struct Node {
  void (*visit)(struct Node *, long, double *, double *, double *);
  struct Node *child;
} Node;

// CHECK-LABEL: {{^}}visit:
// CHECK: {{callq|jmp}} visit.weft.fast
void visit(Node *node, long n, double *a, double *b, double *c) {
  node->child->visit(node->child, n, a, b, c);
  PRODUCT;
}
Node root = {visit};

// A library function does not call back, unless it is made to.
// CHECK-LABEL: {{^}}reports:
// CHECK-NOT: .weft.fast
// CHECK: vfmadd{{.*}}ymm
int printf(const char *, ...);
void reports(long n, double *a, double *b, double *c) {
  PRODUCT;
  printf("%g\n", *c);
}

// CHECK-LABEL: {{^}}sorts:
// CHECK: callq sorts.weft.fast
void qsort(void *, unsigned long, unsigned long, int (*)(const void *, const void *));
void sorts(long n, double *a, double *b, double *c, int (*less)(const void *, const void *)) {
  PRODUCT;
  qsort(c, n, sizeof *c, less);
}

// Nor is a function of that name the library's if the program defines it, as it may operator new.
// CHECK-LABEL: {{^}}own_library:
// CHECK: callq own_library.weft.fast
__attribute__((noinline)) int puts(const char *text) { return pong(*text, 0, 0, 0), 0; }
void own_library(long n, double *a, double *b, double *c) {
  PRODUCT;
  *c += puts((char *)a);
}

// CHECK-LABEL: {{^}}allocates:
// CHECK: callq allocates.weft.fast
void *_Znwm(unsigned long);
void *allocates(long n, double *a, double *b, double *c) {
  PRODUCT;
  return _Znwm(n);
}

// The code stays in the memory that its author has chosen.
// CHECK: .section .fast_ram
// CHECK-LABEL: {{^}}placed:
// CHECK: .section .fast_ram
// CHECK-NOT: .text
// CHECK-LABEL: {{^}}placed.weft.fast:
__attribute__((section(".fast_ram"))) void placed(long n, double *a, double *b, double *c) {
  PRODUCT;
  pong(n, a, b, c);
}
