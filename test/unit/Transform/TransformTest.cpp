//===- TransformTest.cpp - Steps and the mapping of scalars ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TextNest.h"
#include "weft/Transform/MapToDestination.h"
#include "weft/Transform/Steps.h"

using namespace llvm;
using namespace weft;
using namespace weft::test;

static constexpr const char *Perfect =
    "for i; for j; for k; do a[i][j] = x[k]; do b[i][j] = $0; end; end; end";
static constexpr const char *Imperfect =
    "for i; for j; do a[i][j] = $0; for k; do b[i][j] = x[k]; end; end; end";

TEST(Steps, ABandEndsWhereABodyBranches) {
  EXPECT_EQ(getBand(getSourceSchedule(TextNest(Perfect).N)[0]).size(), 3U);
  EXPECT_EQ(getBand(getSourceSchedule(TextNest(Imperfect).N)[0]).size(), 2U);
  EXPECT_TRUE(getBand(ScheduleNode::leaf(0)).empty());
}

TEST(Steps, InterchangeKeepsTheOrderOfTheOtherLoops) {
  TextNest T(Perfect);
  ScheduleNode Source = getSourceSchedule(T.N)[0];
  EXPECT_EQ(print(T.N, {interchange(Source, 0)}), "i { j { k { S0 S1 } } }");
  EXPECT_EQ(print(T.N, {interchange(Source, 1)}), "j { i { k { S0 S1 } } }");
  EXPECT_EQ(print(T.N, {interchange(Source, 2)}), "k { i { j { S0 S1 } } }");
}

TEST(Steps, DistributeCopiesTheLoopsOfEachStatement) {
  TextNest T(Imperfect);
  Schedule Chains =
      distribute(T.getSchedule("j/4 { i { j { k { S1 } S0 } } }"));
  EXPECT_EQ(print(T.N, Chains),
            "j/4 { i { j { k { S1 } } } } j/4 { i { j { S0 } } }");
  EXPECT_FALSE(Chains[0].contains(0));
}

TEST(Steps, FuseJoinsOneLevelAndSortsTheMembers) {
  TextNest T(Imperfect);
  Schedule Chains = T.getSchedule("k { i { j { S1 } } } i { j { S0 } }");
  ScheduleNode Fused = fuse(Chains[0], Chains[1]);
  EXPECT_EQ(print(T.N, {Fused}), "i+k { i { j { S1 } } j { S0 } }");
  EXPECT_EQ(Fused.Loop.findDim(0), 0U);
  EXPECT_EQ(Fused.Loop.findDim(1), 2U);
}

TEST(Steps, TileSkipsLoopsOfSizeZero) {
  TextNest T(Perfect);
  EXPECT_EQ(print(T.N, {tile(getSourceSchedule(T.N)[0], {8, 0, 32})}),
            "i/8 { k/32 { i { j { k { S0 S1 } } } } }");
}

/// The statements of \p Text after mapping, without their domains.
static std::string mapScalars(const std::string &Text) {
  TextNest T(Text);
  mapScalarsToDestinations(T.N);
  std::string Printed = print(T.N);
  SmallVector<StringRef> Statements;
  for (StringRef Line : split(Printed, '\n'))
    if (Line = Line.trim(); Line.consume_front("do "))
      Statements.push_back(Line.split(" where").first);
  return join(Statements, "; ");
}

/// Whether the scalar s leaves a loop over i with this body.
static bool isMapped(const std::string &Body) {
  TextNest T("scalar s 8 rank 1; for i;" + Body + "; end");
  mapScalarsToDestinations(T.N);
  return T.getDependences().getUsers(T.getArray("s")).empty();
}

static const std::string Sum = "for k; do s = fadd(s, a[k][i]); end;";

TEST(MapToDestination, KeepsASumInItsElement) {
  EXPECT_EQ(mapScalars("scalar s 8 rank 1; for i; do s = $0;" + Sum +
                       "do x[i] = fdiv(s, $1); end"),
            "x[i] = $0; x[i] = fadd(x[i], a[k][i]); x[i] = fdiv(x[i], $1)");
}

TEST(MapToDestination, DropsCopiesInAndOut) {
  EXPECT_EQ(mapScalars("scalar s 8 rank 1; for i; do s = x[i];" + Sum +
                       "do x[i] = s; end"),
            "x[i] = fadd(x[i], a[k][i])");
}

TEST(MapToDestination, GoesThroughTheScalarOfAnOuterLoop) {
  EXPECT_EQ(mapScalars("scalar s 8 rank 1; scalar t 8 rank 2; for i; do s = $0;"
                       "for j; do t = s; for k; do t = fadd(t, a[j][k]); end;"
                       "do s = t; end; do x[i] = s; end"),
            "x[i] = $0; x[i] = fadd(x[i], a[j][k])");
}

TEST(MapToDestination, LeavesAScalarOfOneIteration) {
  EXPECT_FALSE(isMapped("do s = y[i]; do x[i] = s"));
}

TEST(MapToDestination, NeedsAPlainConsumer) {
  const std::string Start = "do s = $0;" + Sum;
  EXPECT_TRUE(isMapped(Start + "do x[i] = s"));
  EXPECT_FALSE(isMapped(Start + "do x[i] = s if y[i]"));
  EXPECT_FALSE(isMapped(Start + "do x[2*i]:16 = op(s)"));
  EXPECT_FALSE(isMapped(Start + "for j; do b[i][j] = s; end"));
  EXPECT_FALSE(isMapped(Start + "do s = op(s)"));
  EXPECT_FALSE(isMapped(Start + "for j; do b[i][j] = s where j = 0; end"));
}

TEST(MapToDestination, InventsNoStore) {
  std::string Body = "do s = $0;" + Sum + "do x[i] = s where ";
  EXPECT_TRUE(isMapped(Body + "i >= 0"));
  EXPECT_FALSE(isMapped(Body + "i >= 1"));
}

TEST(MapToDestination, NeedsTheElementToItself) {
  auto Around = [](const std::string &Between) {
    return isMapped("do s = $0;" + Sum + Between + "; do x[i] = s");
  };
  EXPECT_TRUE(Around("do y[i] = x[i - 1]"));
  EXPECT_FALSE(Around("do y[i] = x[i]"));
  EXPECT_FALSE(Around("do y[i] = x[i - 1]:16"));
  EXPECT_FALSE(Around("do x[i] = $1"));
  EXPECT_TRUE(Around("for j; do s = op(s, x[j]) where j < i; end"));
  EXPECT_FALSE(Around("for j; do s = op(s, x[j]) where j <= i; end"));
  EXPECT_FALSE(isMapped("do s = $0;" + Sum + "do x[i] = fadd(x[i], s)"));
}

TEST(MapToDestination, NeedsTheElementFromTheFirstWriteOn) {
  EXPECT_TRUE(isMapped("do y[i] = x[i]; do s = $0;" + Sum + "do x[i] = s"));
  EXPECT_FALSE(isMapped("do s = $0; do y[i] = x[i];" + Sum + "do x[i] = s"));
}

TEST(MapToDestination, SeesThatAnInnerLoopRepeatsItsStart) {
  EXPECT_TRUE(isMapped("for k; do s = op(y[i]); end; do x[i] = s"));
  EXPECT_FALSE(isMapped("for k; do s = op(x[i]); end; do x[i] = s"));
}

TEST(MapToDestination, SeesAReaderInFrontOfTheFirstWrite) {
  const std::string Rest = "do s = a[k][i]; end; do x[i] = s";
  EXPECT_TRUE(isMapped("for k; do b[k][i] = y[i];" + Rest));
  EXPECT_FALSE(isMapped("for k; do b[k][i] = x[i];" + Rest));
}
