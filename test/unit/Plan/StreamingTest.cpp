//===- StreamingTest.cpp - Stores that pass the caches by -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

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

TEST(Stream, MovesByOneElementOrNone) {
  EXPECT_TRUE(isStreamed("a[i][j] = x[i]"));
  EXPECT_FALSE(isStreamed("a[i][j] = x[2*j]"));
  EXPECT_FALSE(isStreamed("a[j][i] = x[j]"));
}

TEST(Stream, TrustsNoGuessAtTheDistanceOfRows) {
  EXPECT_TRUE(isStreamed("r[i][j] = x[j]"));
  EXPECT_FALSE(isStreamed("r[j][i - j] = x[j]"));
}

TEST(Stream, HasRunsOfOneLength) {
  EXPECT_TRUE(isStreamed("a[i][j] = x[j] where j >= 3"));
  EXPECT_FALSE(isStreamed("a[i][j] = x[j] where j >= i"));
  EXPECT_FALSE(isStreamed("a[i][j] = x[j] where (j < 20 or j > 20)"));
}
