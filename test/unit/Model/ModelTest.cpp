//===- ModelTest.cpp - Polynomials, text and budgets ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TextNest.h"
#include <dlfcn.h>

using namespace llvm;
using namespace weft;
using namespace weft::test;

static const Polynomial I = Polynomial::dim(0), J = Polynomial::dim(1),
                        Size = Polynomial::parameter(0);

TEST(Polynomial, HasOneFormForEachValue) {
  EXPECT_TRUE((I + Size) * (I - Size) == I * I - Size * Size);
  EXPECT_TRUE(I * Size + J == J + Size * I);
  EXPECT_TRUE(I + 1 != J + 1);
  EXPECT_TRUE((I + J - I - J).isZero());
}

TEST(Polynomial, WrapsAt64Bits) {
  EXPECT_EQ((Polynomial(INT64_MAX) + 1).getConstant(), INT64_MIN);
  EXPECT_TRUE((I * INT64_MIN * 2).isZero());
  EXPECT_EQ(Polynomial(INT64_MIN).getContent(), uint64_t(1) << 63);
}

TEST(Polynomial, DescribesItsTerms) {
  Polynomial P = J * Size * 6 + J * 4 - 10;
  EXPECT_EQ(P.getDegree(), 2U);
  EXPECT_EQ(P.getConstant(), -10);
  EXPECT_EQ(P.getDimMask(), 2U);
  EXPECT_EQ(P.getContent(), 2U);
  EXPECT_FALSE(P.isInvariant());
  EXPECT_TRUE((Size * Size).isInvariant());
  EXPECT_TRUE(P.getDimCoefficient(1) == Size * 6 + 4);
  EXPECT_TRUE(P.getDimCoefficient(0).isZero());
  EXPECT_TRUE(P.divideExactly(2) == J * Size * 3 + J * 2 - 5);
}

TEST(Polynomial, SubstitutesAndEvaluates) {
  Polynomial P = I * I + Size;
  EXPECT_TRUE(P.substituteDim(0, J + 1) == J * J + J * 2 + 1 + Size);
  EXPECT_EQ(
      P.evaluate([](Variable V) { return V.Kind == Variable::Dim ? 3 : 100; }),
      109);
}

TEST(Polynomial, DividesMonomialsWithMultiplicity) {
  auto Factors = [](const Polynomial &P) { return P.terms()[0].Factors; };
  EXPECT_TRUE(divide(Factors(I * I * J), Factors(I)) == Factors(I * J));
  EXPECT_FALSE(divide(Factors(I * J), Factors(I * I)));
}

/// The text of the nest that \p Text describes, or the error.
static std::string reprint(StringRef Text) {
  IslContext Isl(AmpleBudget);
  Expected<Nest> N = parseNest(Isl, Text);
  return N ? print(*N) : toString(N.takeError());
}

TEST(Text, PrintsWhatItParsed) {
  const char *Text = R"(param n estimate 50
param h estimate 25 is n + 1 over 2
array a 4 strides 4*n, 4
array x 8 strides 8
scalar s 8 rank 1
result r 8
errno e 4
disjoint a x
context n > 0
for i
  do s = $3 where 0 <= i < n
  for j
    do s = fadd(%0=fop(a[i][-j + 2]:8), %0) if $1 unless x[j] where i >= 0 and 0 <= j < i
  end
  do r = sqrt(op(s, index(n*i - 1))) sets e where 0 <= i < n
end
do x[h] = r where true
)";
  EXPECT_EQ(reprint(Text), Text);
}

TEST(Text, NamesTheLineAndTheError) {
  const std::pair<const char *, const char *> Cases[] = {
      {"what", "unexpected 'what'"},
      {"param", "expected a name"},
      {"param 5m", "expected a name"},
      {"param n", "'n' is declared twice"},
      {"for n", "'n' is declared twice"},
      {"param mod", "isl does not take 'mod' as a name"},
      {"param m is 2 * 4611686018427387904 over 1",
       "a coefficient is too large"},
      {"param m estimate", "expected a number"},
      {"param m is n over 0", "expected a number from 1 to 4294967295"},
      {"array q 8", "expected 'strides'"},
      {"for i", "expected 'end'"},
      {"end", "unexpected 'end'"},
      {"do q[0] = $0 where true", "unknown array 'q'"},
      {"do x[i] = $0 where true", "unknown index or parameter 'i'"},
      {"do x[n*n] = $0 where true", "a subscript must be affine"},
      {"do x = $0 where true", "expected '['"},
      {"do x[0]:12 = $0 where true",
       "a width must be a multiple of the array's unit"},
      {"do x[0] = pow($0) where true", "unknown operation 'pow'"},
      {"do x[0] = add($0 $1) where true", "expected ','"},
      {"do x[0] = %1 where true", "unknown label"},
      {"do s = $0 where true", "'s' is used outside its loops"},
      {"do x[0] = $0", "expected 'where'"},
      {"context n >", "isl cannot read the constraints"}};
  for (auto [Line, Error] : Cases)
    EXPECT_EQ(reprint("param n\narray x 8 strides 8\nscalar s 8 rank 1\n\n" +
                      std::string(Line)),
              "line 5: " + std::string(Error));
}

TEST(Text, LimitsNesting) {
  std::string Loops, Value = "result r 8\ndo r = ";
  for (unsigned Depth = 0; Depth <= limits::Depth; ++Depth)
    Loops += "for i" + utostr(Depth) + "\n";
  for (unsigned Depth = 0; Depth <= limits::Instructions; ++Depth)
    Value += "op(";
  EXPECT_EQ(reprint(Loops), "line " + utostr(limits::Depth + 1) +
                                ": the loops are nested too deeply");
  EXPECT_EQ(reprint(Value), "line 2: the expression is nested too deeply");
}

TEST(Schedule, FollowsTheSource) {
  TextNest T("for i; do x[i] = $0; for j; do a[i][j] = $0; do b[i][j] = $0;"
             "end; for j; do c[i][j] = $0; end; end; do y[0] = $0");
  EXPECT_EQ(print(T.N, getSourceSchedule(T.N)),
            "i { S0 j { S1 S2 } j { S3 } } S4");
}

static bool isReduction(const std::string &Value) {
  TextNest T("for i; do x[0] = " + Value + "; end");
  return !T.N.getReductionPath(T.N.Statements[0]).empty();
}

TEST(Nest, RecognizesReductions) {
  for (const char *Value :
       {"add(y[i], x[0])", "sub(add(x[0], y[i]), z[i])", "smax(x[0], y[i])",
        "fma_reassoc(y[i], z[i], x[0])", "xor(x[0], y[i]) if z[i]"})
    EXPECT_TRUE(isReduction(Value)) << Value;
}

TEST(Nest, RejectsFalseReductions) {
  for (const char *Value :
       {"fadd(x[0], y[i])", "sub(y[i], x[0])", "add(mul(x[0], $0), y[i])",
        "add(x[0], x[0])", "add(x[0], x[i])", "add(x[1], y[i])",
        "fma_reassoc(x[0], z[i], y[i])", "add(x[0], y[i]) if x[0]",
        "add(x[0], y[i]) if op(x[0])", "add(%0=add(x[0], y[i]), %0)"})
    EXPECT_FALSE(isReduction(Value)) << Value;
}

TEST(Nest, FixesOnlyParametersThatLeavePoints) {
  TextNest T("param m; for i; do x[i] = $0 where m > 5; end");
  isl::set Fixed = T.N.fixParameters(T.N.Statements[0].Domain, {10, 0});
  EXPECT_EQ(getMaximum(Fixed, T.N.toAff(I, 1)), 9);
  EXPECT_EQ(getMinimum(Fixed, T.N.toAff(Polynomial::parameter(1), 1)), 6);
}

TEST(Isl, IsNotSharedWithLLVM) {
  EXPECT_NE(dlsym(RTLD_DEFAULT, "isl_ctx_alloc"),
            reinterpret_cast<void *>(&isl_ctx_alloc));
}

TEST(Isl, ConvertsOnlySmallIntegers) {
  IslContext Isl(AmpleBudget);
  EXPECT_EQ(toInteger(isl::val(Isl.get(), "-7")), -7);
  for (const char *Text : {"1/2", "infty", "9223372036854775808"})
    EXPECT_FALSE(toInteger(isl::val(Isl.get(), Text))) << Text;
}

TEST(Isl, CountsOperations) {
  IslContext Isl(6400);
  for (unsigned Count = 0; Count < 1000; ++Count)
    isl::val::zero(Isl.get());
  EXPECT_NEAR(Isl.getOperationsSpent(), 1000, 110);
  EXPECT_FALSE(Isl.hasFailed());
}

TEST(Isl, ProvesNothingOnceTheBudgetIsSpent) {
  constexpr uint64_t Budget = 1000;
  IslContext Isl(Budget);
  isl::set Never(Isl.get(), "{ [i] : i < 0 and i > 0 }");
  ASSERT_TRUE(isEmpty(Never));
  for (unsigned Count = 0; Count < Budget; ++Count)
    isl::val::zero(Isl.get());
  isl::set Lost = Never.add_dims(isl::dim::set, 1);
  EXPECT_FALSE(isEmpty(Lost));
  EXPECT_FALSE(isSubset(Lost, Lost));
  EXPECT_NEAR(Isl.getOperationsSpent(), Budget, 20);
  EXPECT_TRUE(Isl.hasFailed());
}

/// Exits once it has freed a context in which an object is left.
static void leak(uint64_t Charge) {
  {
    IslContext Isl(1000);
    isl_val_zero(Isl.get());
    Isl.charge(Charge);
  }
  std::_Exit(0);
}

TEST(IslContext, StopsAtALeakUnlessItHasFailed) {
  EXPECT_DEATH(leak(0), "some objects still reference it");
  EXPECT_EXIT(leak(1000), testing::ExitedWithCode(0), "");
}

TEST(IslContext, CountsWorkOutsideIsl) {
  IslContext Isl(1000);
  Isl.charge(600);
  EXPECT_FALSE(Isl.hasFailed());
  EXPECT_NEAR(Isl.getOperationsSpent(), 600, 20);
  EXPECT_FALSE(Isl.hasFailed());
  Isl.charge(600);
  EXPECT_TRUE(Isl.hasFailed());
}
