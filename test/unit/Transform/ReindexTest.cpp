//===- ReindexTest.cpp - Steps that rewrite statements --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Transform/Reindex.h"
#include "TextNest.h"

using namespace llvm;
using namespace weft;
using namespace weft::test;

using Rewrite = function_ref<std::optional<Nest>(const Dependences &)>;

/// The statements of \p Text after \p Step, without their domains.
static std::string rewrite(Rewrite Step, const std::string &Text) {
  TextNest T(Text);
  std::optional<Nest> N = Step(T.getDependences());
  if (!N)
    return "nothing";
  std::string Printed = print(*N);
  SmallVector<StringRef> Statements;
  for (StringRef Line : split(Printed, '\n'))
    if (Line = Line.trim(); Line.consume_front("do "))
      Statements.push_back(Line.split(" where").first);
  return join(Statements, "; ");
}

/// Whether the checker passes \p Order, after \p Step if there is one.
static bool isLegal(Rewrite Step, const std::string &Text, StringRef Order) {
  TextNest T(Text);
  if (Step)
    T.N = Step(Dependences(T.N)).value();
  return std::holds_alternative<CheckedSchedule>(T.check(Order));
}

static std::string twoLoops(const std::string &First,
                            const std::string &Second) {
  return "for i; do " + First + "; end; for j; do " + Second + "; end";
}

TEST(Shift, IsTheLeastThatLetsLoopsFuse) {
  std::string Ahead = twoLoops("x[i] = $0", "y[j] = x[j + 2]");
  EXPECT_EQ(rewrite(shiftForFusion, Ahead), "x[i] = $0; y[j - 2] = x[j]");
  EXPECT_FALSE(isLegal(nullptr, Ahead, "i+j { S0 S1 }"));
  EXPECT_TRUE(isLegal(shiftForFusion, Ahead, "i+j { S0 S1 }"));
  EXPECT_FALSE(isLegal(shiftForFusion, Ahead, "i+j { S1 S0 }"));
}

TEST(Shift, NeedsAShortDistance) {
  for (const char *Read :
       {"y[j] = x[j + 100]", "y[j] = x[n - j]", "y[j] = x[j]"})
    EXPECT_EQ(rewrite(shiftForFusion, twoLoops("x[i] = $0", Read)), "nothing");
}

TEST(Reverse, TurnsTheLoopThatCarriesNothing) {
  EXPECT_EQ(
      rewrite(reverseSweeps, twoLoops("x[i] = x[i - 1]", "y[-j] = x[-j]")),
      "x[i] = x[i - 1]; y[j] = x[j]");
  EXPECT_EQ(rewrite(reverseSweeps, twoLoops("x[i] = $0", "y[-j] = y[1 - j]")),
            "x[-i] = $0; y[-j] = y[-j + 1]");
  EXPECT_EQ(
      rewrite(reverseSweeps, twoLoops("x[i] = x[i - 1]", "y[-j] = y[1 - j]")),
      "nothing");
}

TEST(Reindex, KeepsTheOrderOfTheSource) {
  auto Turn = [](const Dependences &Deps) {
    Nest N = Deps.getNest();
    Statement &S = N.Statements[0];
    reindex(N, S, Polynomial::dim(0) * -1, S.Loops);
    return std::optional(N);
  };
  EXPECT_TRUE(isLegal(Turn, "for i; do x[i] = y[i - 1]; end", "i { S0 }"));
  EXPECT_FALSE(isLegal(Turn, "for i; do x[i] = x[i - 1]; end", "i { S0 }"));
}

static std::string inTime(const std::string &Value) {
  return "for t; for i; do x[i] = " + Value + "; end; end";
}

TEST(SkewInTime, LetsSweepsBeTiled) {
  std::string Stencil = inTime("fadd(x[i - 1], x[i + 2])");
  EXPECT_EQ(rewrite(skewInTime, Stencil),
            "x[-2*t + i] = fadd(x[-2*t + i - 1], x[-2*t + i + 2])");
  EXPECT_FALSE(isLegal(nullptr, Stencil, "i/4 { t { i { S0 } } }"));
  EXPECT_TRUE(isLegal(skewInTime, Stencil, "i/4 { t { i { S0 } } }"));
}

TEST(SkewInTime, NeedsAShortDistance) {
  for (const char *Value : {"x[i + 100]", "x[n - i]", "x[i]"})
    EXPECT_EQ(rewrite(skewInTime, inTime(Value)), "nothing");
}

TEST(SkewWavefronts, PutsEachRowBehindTheOneAbove) {
  auto WithAbove = [](const std::string &Above) {
    return "for i; for j; do a[i][j] = fadd(a[i][j - 1], " + Above +
           "); end; end";
  };
  EXPECT_FALSE(
      isLegal(nullptr, WithAbove("a[i - 1][j + 1]"), "j { i { S0 } }"));
  EXPECT_TRUE(
      isLegal(skewWavefronts, WithAbove("a[i - 1][j + 1]"), "j { i { S0 } }"));
  EXPECT_EQ(rewrite(skewWavefronts, WithAbove("a[i - 1][n - j]")), "nothing");
  EXPECT_EQ(rewrite(skewWavefronts, WithAbove("b[i - 1][j + 1]")), "nothing");
}

TEST(CentreWindows, NeedsBoundsThatFollowAnOuterIndex) {
  auto Sum = [](const std::string &Where) {
    return "for i; for k; do y[i] = fadd(y[i], x[k]) where " + Where +
           "; end; end";
  };
  EXPECT_EQ(rewrite(centreWindows, Sum("i - 2 <= k <= i + 2")),
            "y[i] = fadd(y[i], x[i + k])");
  EXPECT_EQ(rewrite(centreWindows, Sum("k <= i")), "nothing");
}

static std::optional<Nest> embed(const Dependences &Deps) {
  return embedEdges(Deps.getNest());
}

static std::string solve(const std::string &Where, const std::string &Last) {
  return "scalar s 8 rank 1; for i; for k; do x[i] = fma(a[i][k], x[k], x[i]) "
         "where " +
         Where + "; end; do x[i] = " + Last + "; end";
}

TEST(Embed, PutsWhatFinishesASumAtTheEndOfItsLoop) {
  std::string Text = solve("k < i", "fdiv(x[i], a[i][i])");
  EXPECT_TRUE(isLegal(embed, Text, "k { i { S1 S0 } }"));
  EXPECT_FALSE(isLegal(embed, Text, "k { i { S0 } i { S1 } }"));
}

TEST(Embed, NeedsAnEndAndNoScalar) {
  EXPECT_EQ(rewrite(embed, solve("true", "fdiv(x[i], a[i][i])")), "nothing");
  EXPECT_EQ(rewrite(embed, solve("k < i", "fdiv(x[i], s)")), "nothing");
}

TEST(Split, CutsALoopWhereItWritesWhatItReadsThroughout) {
  std::string Text = "for i; do x[i] = fadd(x[i], x[5]); end";
  EXPECT_TRUE(isLegal(splitIndexSets, Text, "i { S0 } i { S1 } i { S2 }"));
  EXPECT_FALSE(isLegal(splitIndexSets, Text, "i { S1 } i { S0 } i { S2 }"));
  EXPECT_FALSE(isLegal(splitIndexSets, Text, "i { S0 } i { S2 } i { S1 }"));
  EXPECT_EQ(rewrite(splitIndexSets, "for i; do x[i] = x[-1]; end"), "nothing");
}

TEST(Split, LeavesALoopThatHasAScalarOfItsOwn) {
  auto WithRank = [](const std::string &Rank) {
    return "scalar s 8 rank " + Rank +
           "; for i; do s = y[i]; do x[i] = fadd(s, x[5]); end";
  };
  EXPECT_NE(rewrite(splitIndexSets, WithRank("0")), "nothing");
  EXPECT_EQ(rewrite(splitIndexSets, WithRank("1")), "nothing");
}

TEST(Reindex, ComparesAMovedStatementWithOneThatStayed) {
  for (unsigned Id : {0, 1}) {
    auto Delay = [Id](const Dependences &Deps) {
      Nest N = Deps.getNest();
      Statement &S = N.Statements[Id];
      reindex(N, S, Polynomial::dim(0) + (Id ? 1 : -1), S.Loops);
      return std::optional(N);
    };
    EXPECT_FALSE(isLegal(Delay, "for i; do x[i] = $0; do y[i] = x[i]; end",
                         "i { S0 S1 }"));
  }
}

/// Makes the look-up of \p T stand for x[max(i - 1, 0)].
static TextNest &addInterior(TextNest &T) {
  Access Element{T.getArray("x"), {Polynomial::dim(0) - 1}, 8};
  T.N.Interiors[T.N[T.N.Statements[0].Value].Origin] = {
      Element, isl::set(T.Isl.get(), "[n] -> { [i] : i >= 1 }")};
  return T;
}

TEST(Split, KeepsALookUpOnTheBorder) {
  TextNest T("for i; do y[i] = lookup(index(i)); end");
  Nest N = splitIndexSets(addInterior(T).getDependences()).value();
  ASSERT_EQ(N.Statements.size(), 2U);
  EXPECT_EQ(N[N.Statements[0].Value].Op, Operation::Lookup);
  EXPECT_TRUE(isSubset(N.Statements[0].Domain,
                       isl::set(T.Isl.get(), "[n] -> { [0] }")));
  EXPECT_TRUE(
      isEmpty(N.Statements[0].Domain.intersect(N.Statements[1].Domain)));
}

TEST(Reindex, ForgetsInteriorsInTheOldIndices) {
  TextNest T("for i; do y[i] = lookup(index(i)); end");
  Statement &S = addInterior(T).N.Statements[0];
  reindex(T.N, S, Polynomial::dim(0) + 1, S.Loops);
  EXPECT_FALSE(splitIndexSets(T.getDependences()));
}
