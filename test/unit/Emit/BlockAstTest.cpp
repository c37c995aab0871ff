//===- BlockAstTest.cpp - The steps that a kernel may take ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Emit/BlockAst.h"
#include "Evaluator.h"
#include "TextNest.h"

using namespace llvm;
using namespace weft;
using namespace weft::test;

static std::optional<BlockAst> makeAst(TextNest &T, StringRef Order) {
  CheckedSchedule Checked = T.getChecked(Order);
  std::optional<BlockAst> Ast;
  walk(Checked.getOrder(), [&](const ScheduleNode &Node, LoopPathRef Path) {
    if (Node.Loop.StartsBlock)
      Ast = makeBlockAst(Checked, Node, Path, T.N.Context, /*HasMasks=*/true);
  });
  return Ast;
}

static BlockAst makeAst(const std::string &Body,
                        const std::string &Context = "true") {
  TextNest T("context " + Context + "; for k; for j;" + Body + "; end; end");
  std::string Leaves = T.N.Statements.size() == 1 ? "S0" : "S0 S1";
  return makeAst(T, "j/8 { @k { j*4 { " + Leaves + " } } }").value();
}

static const std::string Sum = "do x[j] = fadd(x[j], a[k][j])";

TEST(BlockAst, NeedsPlainLoopsWhereAKernelMayNotRun) {
  EXPECT_TRUE(makeAst(Sum).Rest.empty());
  EXPECT_FALSE(makeAst(Sum + " where j <= k").Rest.empty());
  EXPECT_FALSE(makeAst(Sum + "; do y[j] = $0 where k = 3").Rest.empty());
  EXPECT_FALSE(makeAst("do x[j] = fadd(x[j], sqrt(a[k][j]))").Rest.empty());
}

TEST(BlockAst, LeavesOutTheStepAtWhichASumHasAnotherName) {
  EXPECT_TRUE(makeAst(Sum).Kernels[0].Irregular.empty());
  BlockAst Ast = makeAst("do a[3][j] = fadd(a[3][j], a[k][j])");
  ASSERT_EQ(Ast.Kernels[0].Irregular.size(), 1U);
  Evaluator Values{{100}, {}, std::vector<int64_t>(IteratorCount)};
  EXPECT_EQ(Values.evaluate(Ast.Kernels[0].Irregular[0].Low), 3);
  EXPECT_EQ(Values.evaluate(Ast.Kernels[0].Irregular[0].High), 3);
  // In a later tile of lanes there is no such step unless there are lanes.
  Values.Iterators[FirstBlockIterator] = 13;
  EXPECT_GT(Values.evaluate(Ast.Kernels[0].Irregular[0].Low),
            Values.evaluate(Ast.Kernels[0].Irregular[0].High));
}

TEST(BlockAst, RepeatsARowOnlyIfThatStoresNothing) {
  auto NeedsAllRows = [](const std::string &Body, StringRef Order) {
    TextNest T("for i; for k; for j; do " + Body + "; end; end; end");
    return makeAst(T, Order).value().Kernels[0].NeedsAllRows;
  };
  const char *Both = "j/8 { @i/2 { k { i* { j*4 { S0 } } } } }";
  EXPECT_FALSE(NeedsAllRows("c[i][j] = fadd(c[i][j], $0)", Both));
  EXPECT_TRUE(NeedsAllRows("c[i + k][j] = add(c[i + k][j], $0)", Both));
  EXPECT_TRUE(NeedsAllRows("c[i][j] = fadd(c[i][j], $0)",
                           "j { @i/2 { k { i* { S0 } } } }"));
}

TEST(BlockAst, RefusesBoundsThatMayOverflow) {
  for (int Factor : {4096, 65536}) {
    TextNest T("param m; for k; for j;" + Sum + " where k < " + itostr(Factor) +
               "m; end; end");
    const char *Order = "j/8 { @k { j*4 { S0 } } }";
    EXPECT_TRUE(makeAst(T, Order));
    T.N.Parameters[1].Limit = int64_t(1) << 48;
    EXPECT_FALSE(makeAst(T, Order));
  }
}

TEST(BlockAst, RefusesATestThatMayOverflow) {
  TextNest T("param m; for k; for j;" + Sum + " where n < 65536m; end; end");
  const char *Order = "j/8 { @k { j*4 { S0 } } }";
  EXPECT_TRUE(makeAst(T, Order));
  T.N.Parameters[1].Limit = int64_t(1) << 48;
  EXPECT_FALSE(makeAst(T, Order));
}

// Both domains are convex, but in the second every third lane never runs.
TEST(BlockAst, RefusesLanesWithGaps) {
  for (int Last : {2, 1}) {
    TextNest T("for k; for j;" + Sum + " where 3k <= j <= 3k + " +
               itostr(Last) + "; end; end");
    EXPECT_EQ(makeAst(T, "j/8 { @k { j*4 { S0 } } }").has_value(), Last == 2);
  }
}

TEST(BlockAst, NeedsPlainLoopsIfOnlyAnEdgeIsLeft) {
  BlockAst Ast =
      makeAst(Sum + " where k > 60; do y[j] = $0 where k = 3", "n < 50");
  EXPECT_TRUE(Ast.Kernels.empty());
  EXPECT_FALSE(Ast.Rest.empty());
}

// One panel serves all tiles of rows only if the source reads all of it, and
// nothing changes it.
TEST(BlockAst, PacksLanesOfLaterRowsOnlyIfTheyAreReady) {
  auto GetLastPacked = [](const std::string &Rest) {
    TextNest T("for i; for k; for j; do c[i][j] = fadd(c[i][j], " + Rest +
               "; end; end; end");
    BlockAst Ast =
        makeAst(T, "k/8 { j/8 { @i/2 { k { i* { j*4 { S0 } } } } } }").value();
    EXPECT_EQ(Ast.Kernels.at(0).Facts.Packed.size(), 1U);
    // In the first tile of each loop.
    Evaluator Values{{100}, {}, std::vector<int64_t>(IteratorCount)};
    return Values.evaluate(Ast.Kernels[0].PanelColumns.High);
  };
  EXPECT_EQ(GetLastPacked("b[k][j]) where j <= i"), 7);
  EXPECT_EQ(GetLastPacked("b[k][j]) where j <= i and j <= k"), 1);
  EXPECT_EQ(GetLastPacked("c[k - n][j]) where j <= i"), 1);
}
