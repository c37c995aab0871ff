// What peeling removes when it decides by cost, and the near misses.
// RUN: clang -O2 -Xclang -disable-llvm-passes -g -fno-discard-value-names -S -emit-llvm %s -o %t.ll
// RUN: %weft_opt -passes=sroa,weft-peel -pass-remarks=weft -pass-remarks-missed=weft -S %t.ll 2>%t | FileCheck %s --check-prefix=IR
// RUN: FileCheck %s --implicit-check-not=remark: <%t

void first(void), last(void), use(long);

// Unlike a char, it is compared without being widened.
typedef unsigned _BitInt(8) Byte;

// IR-LABEL: @both_ends(
// IR:         call void @first()
// IR:         %i.{{.*}} = phi i32 [ 1,
// IR-NOT:     call void @{{first|last}}
// IR:         br i1 %peel.test{{.*}} !llvm.loop
// IR:         call void @last()
void both_ends(int n) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:3: peeled the first 1 and the last 1 of the loop's iterations, which frees the rest of 2 tests on the index
  for (int i = 0; i < n; i++) {
    if (i == 0)
      first();
    use(i);
    if (i == n - 1)
      last();
  }
}

void near_end(long n) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:3: peeled the last 3 of
  for (long i = 0; i < n; i++)
    use(i >= n - 3);
}

void far_from_end(long n) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:3: loop not peeled: {{.*}} (nothing-to-peel)
  for (long i = 0; i < n; i++)
    use(i >= n - 30);
}

void other_bound(long n, long m) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:3: loop not peeled: {{.*}} (nothing-to-peel)
  for (long i = 0; i < n; i++)
    use(i == m - 1);
}

void narrow_index_stays_apart(void) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:3: peeled the first 1 of
  for (int i = 0; i < 256; i++)
    use((Byte)i == (Byte)0);
}

void narrow_index_comes_round(void) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:3: loop not peeled: {{.*}} (nothing-to-peel)
  for (int i = 0; i < 300; i++)
    use((Byte)i == (Byte)0);
}

void order_holds(void) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:3: peeled the first 2 of
  for (unsigned i = 0; i < 2000000000; i++)
    use((int)i < 2);
}

void order_wraps(void) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:3: loop not peeled: {{.*}} (nothing-to-peel)
  for (unsigned i = 0; i < 3000000000u; i++)
    use((int)i < 2);
}

// IR-LABEL: @next_in_ring(
// IR-NOT:     srem
// IR:         !llvm.loop
// IR:         srem
void next_in_ring(long n) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:3: peeled the last 1 of
  for (long i = 0; i < n; i++)
    use((i + 1) % n);
}

void negative_dividend(long from, long n) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:3: loop not peeled: {{.*}} (nothing-to-peel)
  for (long i = from; i < n; i++)
    use((i + 1) % n);
}

// IR-LABEL: @wrap_around(
// IR:         [[I:%i\..*]] = phi i64 [ 1,
// IR-NEXT: #dbg_value(i8 1,
// IR-NEXT:    %previous{{.*}} = add i64 [[I]], -1
void wrap_around(long n) {
  long previous = n - 1;
  // CHECK: remark: {{.*}}:[[@LINE+1]]:3: peeled the first 1 of the loop's iterations, which frees the rest of the wrap-around variable 'previous'
  for (long i = 0; i < n; previous = i++)
    use(previous);
}

void carries_data(const long *a, long n) {
  long previous = 0;
  // CHECK: remark: {{.*}}:[[@LINE+1]]:3: loop not peeled: {{.*}} (nothing-to-peel)
  for (long i = 0; i < n; previous = a[i++])
    use(previous);
}

void forbidden(long n) {
  // CHECK: remark: {{.*}} loop not peeled: {{.*}} (unrolling-disabled)
#pragma nounroll
  for (long i = 0; i < n; i++)
    use(i == 0);
}
