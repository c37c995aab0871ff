//===- StreamingTest.cpp - Stores that pass the caches by -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Plan/Streaming.h"
#include "TextNest.h"
#include "weft/Plan/Planner.h"

using namespace llvm;
using namespace weft;
using namespace weft::test;

static OrRefusal<Plan> getPlan(TextNest &T) {
  NestOptions Options;
  Options.Allowed = Options.Goal = {Step::Stream};
  Options.Force = true;
  Processor Core{/*VectorBits=*/256};
  Core.HasStreamingStores = true;
  return makePlan(T.getDependences(), Machine(Core, Options), Options);
}

static bool isStreamed(const std::string &Statement) {
  TextNest T("array r 8 strides 16, 8 rows 8; for i; for j; do " + Statement +
             "; end; end");
  return bool(getPlan(T));
}

TEST(Stream, GivesTheSameResultWhenRepeated) {
  EXPECT_TRUE(isStreamed("a[i][j] = fop(b[i][j])"));
  EXPECT_FALSE(isStreamed("a[i][j] = fop(a[i][j])"));
}

TEST(Stream, StoresEachElementOnceAndSurely) {
  EXPECT_TRUE(isStreamed("a[i][j] = x[j]"));
  EXPECT_FALSE(isStreamed("a[i][j] = x[j] if op(x[j])"));
  EXPECT_FALSE(isStreamed("y[j] = x[j]"));
}

TEST(Stream, StoresToNoScalar) {
  TextNest T("scalar s 8 rank 1; for i; do s = x[i]; end");
  EXPECT_FALSE(getPlan(T));
}

TEST(Stream, MovesByOneElementOrNone) {
  EXPECT_TRUE(isStreamed("a[i][j] = x[i]"));
  EXPECT_FALSE(isStreamed("a[i][j] = x[2*j]"));
  EXPECT_FALSE(isStreamed("a[j][i] = x[j]"));
}

TEST(Stream, TrustsNoGuessAtTheDistanceOfRows) {
  EXPECT_TRUE(isStreamed("r[i][j] = x[j]"));
  EXPECT_FALSE(isStreamed("r[j][i - j] = x[j]"));
}

TEST(Stream, NeedsAVectorFormOfEverything) {
  EXPECT_TRUE(isStreamed("a[i][j] = index(i + j)"));
  EXPECT_FALSE(isStreamed("a[i][j] = index(j*j)"));
  const char *Text = "for i; do x[i] = call(y[i]); end";
  TextNest Plain(Text), Narrow(Text), Opaque(Text);
  EXPECT_TRUE(getPlan(Plain));
  Narrow.N.rewrite(Narrow.N.Statements[0], [](Expr &E) {
    E.Origin = 1;
    E.CanWiden = E.Kind != Expr::Apply;
  });
  EXPECT_FALSE(getPlan(Narrow));
  Opaque.N.Statements[0].Target.IsNumber = false;
  EXPECT_FALSE(getPlan(Opaque));
}

TEST(Stream, TakesALoneStatementWithoutADependence) {
  EXPECT_FALSE(isStreamed("a[i][j] = x[j]; do b[i][j] = x[j]"));
  EXPECT_FALSE(isStreamed("y[i + j] = x[j]"));
  EXPECT_FALSE(isStreamed("y[i] = x[j] where j = 0"));
}

TEST(Stream, HasRunsOfOneLength) {
  EXPECT_TRUE(isStreamed("a[i][j] = x[j] where j >= 3"));
  EXPECT_FALSE(isStreamed("a[i][j] = x[j] where j >= i"));
  EXPECT_FALSE(isStreamed("a[i][j] = x[j] where (j < 20 or j > 20)"));
}

/// The width that LLVM is asked for, on a processor with 64-byte vectors.
static unsigned getWidth(const std::string &Statement, bool CanWiden = true,
                         bool CanSpeculate = true) {
  TextNest T("for i; do " + Statement + "; end");
  T.N.rewrite(T.N.Statements[0], [&](Expr &E) {
    E.Origin = 1;
    E.CanWiden = CanWiden;
    E.CanSpeculate = CanSpeculate;
  });
  Schedule Order = getSourceSchedule(T.N);
  narrowVectors(T.getDependences(),
                Machine(Processor{/*VectorBits=*/512}, NestOptions()), Order);
  return Order[0].Loop.Lanes;
}

// Given a width, LLVM reorders sums and calls vector libraries.
TEST(NarrowVectors, AreAskedOnlyOfPlainLoops) {
  EXPECT_EQ(getWidth("x[i] = fop(y[i])"), 4U);
  EXPECT_EQ(getWidth("x[0] = fadd(x[0], y[i])"), 1U);
  EXPECT_EQ(getWidth("x[i] = fop(y[i]) if op(y[i])"), 1U);
  EXPECT_EQ(getWidth("x[i] = call(y[i])", false), 1U);
  EXPECT_EQ(getWidth("x[i] = call(y[i])", true, false), 1U);
}
