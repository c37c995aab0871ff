// Tests on the index that peeling the first and last two iterations must leave in the loop.
// RUN: clang --target=x86_64-linux-gnu -O2 -Xclang -disable-llvm-passes -fno-discard-value-names \
// RUN:   -S -emit-llvm %s -o %t.ll
// RUN: %weft_opt -passes='sroa,weft-peel<first=2;last=2>' -pass-remarks=weft -S %t.ll 2>%t \
// RUN:   | FileCheck %s --check-prefix=IR
// RUN: FileCheck %s <%t

// Only the first function has a test that goes.
// CHECK: frees the rest of 1 test
// CHECK-NOT: frees the rest

void use(long);

// Unlike a char, these are compared without being widened.
typedef unsigned _BitInt(8) Byte;
typedef _BitInt(8) Signed;

// Each of the last copies has its own outcome.
// IR-LABEL: @last_but_one(
// IR: call void @use(i64 noundef 1)
// IR-NOT: call void @use(i64 noundef 1)
// IR-LABEL: @stepped_over(
void last_but_one(long n) {
  for (long i = 0; i < n; i++)
    use(i == n - 2);
}

void stepped_over(long n) {
  for (long i = 0; i < n; i += 2)
    use(i == 3 ? i : 0);
}

void bound_varies(long n, const long *p) {
  for (long i = 0; i < n; i++)
    use(i < *p);
}

// The first extension is not that of n, plus one.
void sum_may_wrap(unsigned n, long count) {
  for (long i = n, left = count; left > 0; i++, left--)
    use(i < (long)(n + 1));
}

void may_be_negative(int n, long count) {
  for (long i = (unsigned)n, left = count; left > 0; i++, left--)
    use(i <= (long)n);
}

void either_may_be_greater(long m, long n) {
  for (long i = m > n ? m : n, left = 100; left > 0; i++, left--)
    use(i == m);
}

void wraps_as_signed(Byte n) {
  for (Byte i = 0; i < n; i++)
    use((Signed)i < (Signed)1);
}

void wraps_in_steps(Byte n) {
  for (Byte i = 0, k = 0; k < n; i += (Byte)3, k++)
    use(i < (Byte)3);
}

void comes_round(long n) {
  Byte i = 0;
  for (long k = 0; k < n; k++, i++)
    use(i < (Byte)1);
}

void wraps_before_the_end(Byte first, Byte n) {
  for (Byte k = 0; k < n; k++)
    use((Byte)(first + k) < (Byte)(first + n - (Byte)1));
}

void two_turns(void) {
  for (unsigned long i = 0; i < 100; i++)
    use((i + 9) % 10);
}

void turns_in_steps(void) {
  for (unsigned long i = 0; i < 19; i += 2)
    use((i + 17) % 19);
}

void stepped_over_at_end(void) {
  for (long i = 0; i < 100; i += 2)
    use(i == 97);
}

// It rises as a signed number, but from the greatest unsigned one to zero.
void wraps_as_unsigned(long n) {
  for (long i = -2; i < n; i++)
    use((unsigned long)i < -1UL);
}

void wraps_in_the_last_iteration(void) {
  Byte i = 2;
  for (long k = 0; k < 255; k++, i++)
    use(i < (Byte)3);
}

// The last value is 41, on the second time round.
void wraps_in_steps_before_the_end(void) {
  Byte i = 0;
  for (long k = 0; k < 100; k++, i += (Byte)3)
    use(i < (Byte)41);
}

// There are 156 iterations, which is -100 in eight bits.
void negative_turn(void) {
  for (Signed i = -101; i < (Signed)55; i++)
    use(i % (Signed)-100);
}
