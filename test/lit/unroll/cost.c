// Without a count, the pass decides by cost.
// RUN: clang -O2 -Xclang -disable-llvm-passes -g -S -emit-llvm %s -o %t.ll
// RUN: %weft_opt -passes=sroa,weft-unroll -pass-remarks=weft -pass-remarks-missed=weft -S %t.ll 2>%t | FileCheck %s --check-prefix=IR
// RUN: FileCheck %s --implicit-check-not=remark: <%t

void use(int);

static const int sparse[20][20] = {[0][1] = 1, [19][19] = 3};
int changing[20][20] = {[0][1] = 1, [19][19] = 3};

// IR-LABEL: @folds(
// IR-NOT:     {{phi|@sparse}}
// IR:         load i32
// IR-NOT:     {{phi|mul|@sparse}}
// IR:         load i32
// IR-NEXT:    mul nsw i32 3,
// IR-NOT:     {{load|br }}
// IR:         ret i32
int folds(const int *a) {
  int sum = 0;
  // CHECK: remark: {{.*}}:[[@LINE+1]]:3: unrolled the loop fully (20 iterations), with the loops in it, so that the constant table 'sparse' folds away
  for (int y = 0; y < 20; y++)
    for (int x = 0; x < 20; x++)
      sum += sparse[y][x] * a[20 * y + x];
  return sum;
}

int table_may_change(const int *a) {
  int sum = 0;
  // CHECK: remark: {{.*}}:[[@LINE+3]]:5: unrolled the loop fully (20 iterations){{$}}
  // CHECK: remark: {{.*}}:[[@LINE+1]]:3: loop not unrolled: {{.*}} (no-unroll-gain)
  for (int y = 0; y < 20; y++)
    for (int x = 0; x < 20; x++)
      sum += changing[y][x] * a[20 * y + x];
  return sum;
}

// IR-LABEL: @volatile_reads(
// IR-COUNT-3: load volatile i32
int volatile_reads(void) {
  int sum = 0;
  // CHECK: remark: {{.*}}:[[@LINE+1]]:3: unrolled the loop fully (3 iterations){{$}}
  for (int x = 0; x < 3; x++)
    sum += *(const volatile int *)&sparse[0][x];
  return sum;
}

void short_body(int *a, long n) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:3: unrolled the loop by a factor of 8, with a remainder
  for (long i = 0; i < n; i++)
    if (a[i] < 0)
      a[i] = 0;
}

void calls(int n) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:3: loop not unrolled: {{.*}} (no-unroll-gain)
  for (int i = 0; i < n; i++)
    use(i);
}

void uncounted(int *a) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:3: loop not unrolled: {{.*}} (unknown-trip-count)
  while (*a)
    *a++ = 0;
}

__attribute__((minsize)) void small(int *a, long n) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:3: loop not unrolled: {{.*}} (optimizing-for-size)
  for (long i = 0; i < n; i++)
    a[i]++;
}
