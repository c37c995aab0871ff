//===- DependencesTest.cpp - Dependences and inner loops ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TextNest.h"
#include "weft/Dependence/InnerLoop.h"
#include "weft/Transform/Reindex.h"

using namespace llvm;
using namespace weft;
using namespace weft::test;

/// Each dependence as "source>sink:array", with '=' for '>' if it is a flow,
/// and '~' at the end if it may be reordered.
static std::string list(const Dependences &Deps) {
  SmallVector<std::string> Parts;
  for (unsigned Id = 0; Id < Deps.getNest().Statements.size(); ++Id)
    for (const Dependence &D : Deps.from(Id))
      Parts.push_back(
          utostr(D.Source) + (D.IsFlow ? "=" : ">") + utostr(D.Sink) + ":" +
          Deps.getNest().Arrays[D.Array].Name + (D.IsReorderable ? "~" : ""));
  return join(Parts, " ");
}

static std::string list(StringRef Text) {
  return list(TextNest(Text).getDependences());
}

TEST(Dependences, NeedAWriteAndTwoInstances) {
  EXPECT_EQ(list("for i; do x[i] = op(x[i], y[0]); do z[i] = y[0]; end"), "");
  EXPECT_EQ(list("for i; do x[i] = x[i - 1]; end"), "0=0:x");
  EXPECT_EQ(list("for i; do x[i] = x[i + 1]; end"), "0>0:x");
}

TEST(Dependences, FollowTheSourceOrder) {
  EXPECT_EQ(list("for i; do x[i] = $0; do y[i] = x[i]; end"), "0=1:x");
  EXPECT_EQ(list("for i; do x[i] = $0; do y[i] = x[i + 1]; end"), "1>0:x");
  EXPECT_EQ(list("for i; do x[i] = $0; end; for j; do y[j] = x[j + 1]; end"),
            "0=1:x");
}

TEST(Dependences, IncludeAStoreAgainstItself) {
  EXPECT_EQ(list("for i; for j; do x[j] = $0; end; end"), "0>0:x");
  EXPECT_EQ(list("for i; for j; do a[i][j] = $0; end; end"), "");
}

TEST(Dependences, CountTheWidthOfAnAccess) {
  EXPECT_EQ(list("for i; do x[2*i]:16 = $0; end"), "");
  EXPECT_EQ(list("for i; do x[2*i]:24 = $0; end"), "0>0:x");
  EXPECT_EQ(list("do x[0]:16 = $0; do y[0] = x[1]"), "0=1:x");
  EXPECT_EQ(list("do x[0]:16 = $0; do y[0] = x[2]"), "");
  EXPECT_EQ(list("do x[1] = $0; do y[0] = x[0]:16"), "0=1:x");
}

TEST(Dependences, UseDomainsAndTheContext) {
  const std::string Shift = "for i; do x[i] = x[i + m]; end";
  EXPECT_EQ(list("param m;" + Shift), "0=0:x 0>0:x");
  EXPECT_EQ(list("param m; context m >= 0;" + Shift), "0>0:x");
  EXPECT_EQ(list("param m; context m >= n;" + Shift), "");
  EXPECT_EQ(list("for i; do x[i] = x[i - 1] where i mod 2 = 0; end"), "");
}

TEST(Dependences, IncludeConditionsAndErrno) {
  EXPECT_EQ(list("for i; do x[i] = $0 if x[i - 1]; end"), "0=0:x");
  EXPECT_EQ(list("errno e 4; for i; do x[i] = call(y[i]) sets e; end"),
            "0>0:e");
}

TEST(Dependences, AreReorderableOnlyWithinAnExactReduction) {
  EXPECT_EQ(list("for i; do x[0] = add(x[0], y[i]); end"), "0=0:x~ 0>0:x~");
  EXPECT_EQ(list("for i; do x[0] = fadd(x[0], y[i]); end"), "0=0:x 0>0:x");
  EXPECT_EQ(list("for i; do x[i]:16 = add(x[i]:16, $0); end"), "0=0:x 0>0:x");
  EXPECT_EQ(list("for i; do x[0] = add(x[0], $0); do y[i] = x[0]; end"),
            "0=0:x~ 0>0:x~ 0=1:x 1>0:x");
}

TEST(Dependences, OfAReductionOnErrnoKeepTheirOrder) {
  EXPECT_EQ(list("array w 4 strides 4; errno e 4;"
                 "for i; do w[0] = add(w[0], call(y[i])) sets e; end"),
            "0=0:w~ 0>0:w~ 0>0:e");
}

// isl gives these two domains the same hash.
TEST(Dependences, AreNotSharedWithAStatementOfAnotherDomain) {
  TextNest T("for i; do x[i] = x[i - 1]; do y[i] = y[i - 1]; end");
  T.N.Statements[0].Domain =
      isl::set(T.Isl.get(), "[n] -> { [i] : i = 16242 }");
  T.N.Statements[1].Domain =
      isl::set(T.Isl.get(), "[n] -> { [i] : 85 <= i <= 281 }");
  EXPECT_EQ(list(T.getDependences()), "1=1:y");
}

// Once the second loop is reversed, the two have equal domains and subscripts.
TEST(Dependences, AreNotSharedWithAStatementInAnotherOrder) {
  TextNest T(
      "for i; do x[i] = x[i - 1]; end; for i; do y[-i] = y[-i - 1]; end");
  Statement &S = T.N.Statements[1];
  reindex(T.N, S, Polynomial::parameter(0) - 1 - Polynomial::dim(0), S.Loops);
  EXPECT_EQ(list(T.getDependences()), "0=0:x 1>1:y");
}

TEST(Dependences, BetweenSweepsIgnoreTheRest) {
  TextNest Timed("for t; for i; do x[i] = x[i - 1]; end; end");
  EXPECT_EQ(list(Dependences::betweenSweeps(Timed.N)), "0=0:x 0>0:x");
  TextNest Once("for i; do x[i] = x[i - 1]; end");
  EXPECT_EQ(list(Dependences::betweenSweeps(Once.N)), "");
}

namespace {

struct LoopSummary {
  bool IsParallel = false;
  /// The array of each cell, in order.
  std::string Held;
};

} // namespace

/// Of the last innermost loop.
static LoopSummary summarize(StringRef Text, StringRef Order) {
  TextNest T(Text);
  CheckedSchedule Checked = T.getChecked(Order);
  InnerLoopFacts Facts;
  walk(Checked.getOrder(), [&](const ScheduleNode &Node, LoopPathRef Path) {
    if (Node.isInnermost())
      Facts = analyzeInnerLoop(Checked, Node, Path);
  });
  std::map<unsigned, std::string> Cells;
  for (const auto &[Use, Number] : Facts.Cells)
    Cells[Number] = T.N.Arrays[Use.second.Array].Name;
  return {Facts.IsParallel, join(make_second_range(Cells), " ")};
}

TEST(InnerLoop, DependsOnWhichLoopIsInside) {
  const char *Text = "for i; for j; do x[i] = fma(a[i][j], y[j], x[i]);"
                     "end; end";
  LoopSummary Rows = summarize(Text, "i { j { S0 } }");
  EXPECT_FALSE(Rows.IsParallel);
  EXPECT_EQ(Rows.Held, "x");
  LoopSummary Columns = summarize(Text, "j { i { S0 } }");
  EXPECT_TRUE(Columns.IsParallel);
  EXPECT_EQ(Columns.Held, "y");
}

TEST(InnerLoop, IsNotParallelAcrossAReorderedReduction) {
  EXPECT_FALSE(summarize("for i; for j; do x[i + j] = add(x[i + j], $0);"
                         "do y[0] = add(y[0], $0); end; end",
                         "i { j { S0 } } j { i { S1 } }")
                   .IsParallel);
}

TEST(InnerLoop, IsParallelDespiteARegister) {
  EXPECT_TRUE(
      summarize("result r 8; for i; do r = fadd(r, x[i]); end", "i { S0 }")
          .IsParallel);
}

TEST(InnerLoop, HoldsNoElementThatAMovingAccessReaches) {
  auto Held = [](const std::string &Statement) {
    return summarize("for i; for j; do " + Statement + "; end; end",
                     "i { j { S0 } }")
        .Held;
  };
  EXPECT_EQ(Held("x[i] = op(x[i], x[j]) where j < i"), "x");
  EXPECT_EQ(Held("x[i] = op(x[i], x[j]) where j <= i"), "");
  EXPECT_EQ(Held("x[j] = x[i] where j > i"), "x");
  EXPECT_EQ(Held("x[j] = x[i] where j >= i"), "");
  EXPECT_EQ(Held("y[j] = op(x[i], x[j])"), "x");
  EXPECT_EQ(Held("x[i] = x[i]:16"), "");
}

TEST(InnerLoop, SharesACellBetweenStatementsWithOtherIndices) {
  EXPECT_EQ(summarize("for i; for j; do a[i][j] = x[i]; end; end;"
                      "for j; for i; do b[i][j] = x[i]; end; end",
                      "i { j { S0 S1 } }")
                .Held,
            "x");
}
