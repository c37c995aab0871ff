//===- InnerLoopTest.cpp - Elements relayed in registers ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Dependence/InnerLoop.h"
#include "TextNest.h"

using namespace llvm;
using namespace weft;
using namespace weft::test;

static size_t countRelays(const std::string &Body) {
  TextNest T("for i; for j;" + Body + "; end; end");
  auto Checked = std::get<CheckedSchedule>(
      CheckedSchedule::check(T.getDependences(), getSourceSchedule(T.N)));
  const ScheduleNode &Outer = Checked.getOrder()[0];
  return analyzeInnerLoop(Checked, Outer.Body[0], {&Outer.Loop}).Relays.size();
}

static const std::string Recurrence = "do a[i][j] = fop(a[i][j - 1]);";

TEST(Relay, PassesAnElementToTheNextIterationOnly) {
  EXPECT_EQ(countRelays(Recurrence + "do x[j] = $0"), 1U);
  EXPECT_EQ(countRelays("do a[i][j] = fop(a[i][j - 2])"), 0U);
}

TEST(Relay, NoOtherReadMayReachTheElement) {
  EXPECT_EQ(countRelays(Recurrence + "do x[j] = a[i - 1][j]"), 1U);
  EXPECT_EQ(countRelays(Recurrence + "do x[j] = a[j][i]"), 0U);
  EXPECT_EQ(countRelays(Recurrence + "do x[j] = a[i][5]"), 0U);
  EXPECT_EQ(countRelays(Recurrence + "do x[j] = a[i][j - 1]:16"), 0U);
}

TEST(Relay, NoOtherStoreMayGoToTheArray) {
  EXPECT_EQ(countRelays(Recurrence + "do a[i][j] = $0 if op(x[j])"), 1U);
  EXPECT_EQ(countRelays(Recurrence + "do a[i][j - 1] = $0 if op(x[j])"), 0U);
}

TEST(Relay, NeedsAWholeElementOfMemoryThatMoves) {
  EXPECT_EQ(countRelays("do a[i][j]:16 = fop(a[i][j - 1]:16); do x[j] = $0"),
            0U);
  EXPECT_EQ(countRelays("do x[i] = fop(x[i])"), 0U);
}

/// Of the innermost loop on the first path of \p Order.
static InnerLoopFacts analyze(const std::string &Text, StringRef Order) {
  TextNest T(Text);
  CheckedSchedule Checked = T.getChecked(Order);
  LoopPath Path;
  const ScheduleNode *Node = &Checked.getOrder().front();
  for (; !Node->isInnermost(); Node = &Node->Body.front())
    Path.push_back(&Node->Loop);
  return analyzeInnerLoop(Checked, *Node, Path);
}

TEST(InnerLoop, IsParallelIfOnlyDenseAccessesMeetInOneIteration) {
  auto IsParallel = [](const std::string &Element) {
    return analyze("for i; do " + Element + " = $0; do y[i] = " + Element +
                       "; end",
                   "i { S0 S1 }")
        .IsParallel;
  };
  EXPECT_TRUE(IsParallel("x[i]"));
  EXPECT_FALSE(IsParallel("x[2*i]"));
  EXPECT_FALSE(IsParallel("a[i][0]"));
}

TEST(InnerLoop, IsNotParallelOverTheCellsOfABuffer) {
  EXPECT_FALSE(analyze("scalar s 8 rank 1; for i; for j; do s = fop(s); end;"
                       "do x[i] = s; end",
                       "i/4 { i { j { S0 } } i { S1 } }")
                   .IsParallel);
}

TEST(InnerLoop, KeepsNoErrnoInARegister) {
  EXPECT_TRUE(
      analyze("errno e 4; for i; do x[i] = call($0) sets e; end", "i { S0 }")
          .Cells.empty());
}
