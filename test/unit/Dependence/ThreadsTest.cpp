//===- ThreadsTest.cpp - Which loops threads may share --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Dependence/Threads.h"
#include "TextNest.h"

using namespace llvm;
using namespace weft;
using namespace weft::test;

static bool passes(const std::string &Text, StringRef Order) {
  TextNest T(Text);
  return std::holds_alternative<CheckedSchedule>(T.check(Order));
}

static std::string inTwoLoops(const std::string &Body) {
  return "for i; for j;" + Body + "; end; end";
}

TEST(Threads, SplitOnlyALoopWithoutADependence) {
  std::string Down = inTwoLoops("do a[i][j] = a[i - 1][j]");
  EXPECT_FALSE(passes(Down, "||i { j { S0 } }"));
  EXPECT_TRUE(passes(Down, "i { ||j { S0 } }"));
  EXPECT_TRUE(passes(Down, "||j/8 { i { j { S0 } } }"));
  EXPECT_FALSE(passes(Down, "j { ||i { S0 } }"));
}

TEST(Threads, DoNotSplitAReduction) {
  std::string Sums = inTwoLoops("do x[i] = add(x[i], a[i][j])");
  EXPECT_TRUE(passes(Sums, "||i { j { S0 } }"));
  EXPECT_FALSE(passes(Sums, "||j { i { S0 } }"));
}

TEST(Threads, ShareOneLoopOfAPathOutsideItsBlock) {
  std::string Sums = inTwoLoops("do x[i] = fadd(x[i], a[i][j])");
  EXPECT_TRUE(passes(Sums, "||i/8 { @i/2 { j { i* { S0 } } } }"));
  EXPECT_FALSE(passes(Sums, "i/8 { ||@i/2 { j { i* { S0 } } } }"));
  EXPECT_FALSE(passes(Sums, "@i/2 { j { ||i* { S0 } } }"));
  EXPECT_FALSE(passes(Sums, "||i/8 { ||i { j { S0 } } }"));
}

TEST(Threads, NeedScalarsOfTheirOwn) {
  std::string Row =
      "scalar s 8 rank 1; for i; do s = x[i]; for j; do a[i][j] = s; end; end";
  EXPECT_TRUE(passes(Row, "||i { S0 j { S1 } }"));
  EXPECT_TRUE(passes(Row, "i { S0 ||j { S1 } }"));
  EXPECT_TRUE(passes(Row, "||i/8 { i { S0 } j { i { S1 } } }"));
  EXPECT_FALSE(passes(Row, "i/8 { ||i { S0 } j { i { S1 } } }"));
  EXPECT_FALSE(passes(Row, "i/8 { i { S0 } ||j { i { S1 } } }"));
  EXPECT_FALSE(
      passes("result r 8; for i; do r = x[i] where i = 3; end", "||i { S0 }"));
}

TEST(Threads, PipeOnlyIfNothingRunsBackwardInTheSteps) {
  const char *Order = ">>i { j/8 { j { S0 } } }";
  EXPECT_TRUE(passes(inTwoLoops("do a[i][j] = a[i - 1][j - 1]"), Order));
  EXPECT_FALSE(passes(inTwoLoops("do a[i][j] = a[i - 1][j + 1]"), Order));
  EXPECT_FALSE(
      passes(inTwoLoops("do a[i][j] = a[i - 1][j]"), ">>i { j { S0 } }"));
}

TEST(Threads, DoNotPipeCallsThatErrnoOrders) {
  std::string Text = "errno e 4; for i; for j; do a[i][j] = call(a[i - 1][j])";
  const char *Order = ">>i { j/8 { j { S0 } } }";
  EXPECT_TRUE(passes(Text + " where j = 3; end; end", Order));
  EXPECT_FALSE(passes(Text + " sets e where j = 3; end; end", Order));
}

TEST(Threads, DoNotSplitAReductionThatRunsBackward) {
  std::string Sums = inTwoLoops("do x[i + j] = add(x[i + j], $0)");
  EXPECT_TRUE(passes(Sums, "j { i { S0 } }"));
  EXPECT_FALSE(passes(Sums, "||j { i { S0 } }"));
  EXPECT_FALSE(passes(Sums, ">>j { i/8 { i { S0 } } }"));
}

TEST(Threads, PipeOneLoopOfStepsThatIsNoBlock) {
  std::string Two = inTwoLoops("do a[i][j] = $0; do b[i][j] = $0");
  EXPECT_TRUE(passes(Two, ">>i { j/8 { j { S0 S1 } } }"));
  EXPECT_FALSE(passes(Two, ">>i { j/8 { j { S0 } } j/8 { j { S1 } } }"));
  EXPECT_FALSE(passes("for i; do x[i] = $0; end", ">>i { S0 }"));
  std::string Sum = inTwoLoops("do x[j] = fadd(x[j], a[i][j])");
  EXPECT_TRUE(passes(Sum, ">>j/8 { i/4 { @i { j*4 { S0 } } } }"));
  EXPECT_FALSE(passes(Sum, ">>j/8 { @i { j*4 { S0 } } }"));
}

TEST(Threads, OwnAScalarOnlyWithinItsLoops) {
  std::string Last =
      "scalar s 8 rank 1; for i; for j; do s = a[i][j] where j = "
      "3; end; end";
  EXPECT_TRUE(passes(Last, "||i { j { S0 } }"));
  EXPECT_FALSE(passes(Last, "i { ||j { S0 } }"));
}

TEST(Threads, NeverOwnMemory) {
  TextNest T("scalar s 8 rank 1; for i; do s = y[i]; do x[i] = s; end");
  Schedule Order = T.getSchedule("i { S0 S1 }");
  EXPECT_TRUE(isPrivate(T.getDependences(), T.getArray("s"), &Order[0].Loop));
  EXPECT_FALSE(isPrivate(T.getDependences(), T.getArray("x"), &Order[0].Loop));
}
