//===- BlockTest.cpp - What a tile in registers may assume ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Dependence/Block.h"
#include "TextNest.h"
#include "weft/Transform/Reindex.h"

using namespace llvm;
using namespace weft;
using namespace weft::test;

using Kernels = std::optional<std::vector<Kernel>>;

/// The loops around the statements, with a row of lanes, rows alone, or both.
static constexpr const char *WithLanes = "i { j/8 { @k { j*4 {";
static constexpr const char *WithRows = "j { @i/2 { k { i* {";
static constexpr const char *WithBoth = "k/8 { j/8 { @i/2 { k { i* { j*4 {";

static Kernels findIn(TextNest &T, StringRef Loops) {
  std::string Text = Loops.str();
  for (unsigned Id = 0; Id < T.N.Statements.size(); ++Id)
    Text += " S" + utostr(Id);
  for (size_t Open = Loops.count('{'); Open > 0; --Open)
    Text += " }";
  Kernels Found;
  walk(T.getSchedule(Text), [&](const ScheduleNode &Node, LoopPathRef Path) {
    if (Node.Loop.StartsBlock)
      Found = findKernels(T.getDependences(), BlockLoops(Node, Path));
  });
  return Found;
}

/// The kernels of \p Body in loops over i, k and j, which may use the scalar t.
static Kernels findIn(const std::string &Body, StringRef Loops = WithBoth) {
  TextNest T("scalar t 8 rank 3; errno e 4; for i; for k; for j;" + Body +
             "; end; end; end");
  return findIn(T, Loops);
}

static const std::string Product =
    "do c[i][j] = fma(a[i][k], b[k][j], c[i][j])";

TEST(Block, HoldsSumsAndPacksWhatRowsShare) {
  Kernels Found = findIn(Product);
  ASSERT_TRUE(Found);
  ASSERT_EQ(Found->size(), 1U);
  const Kernel &K = Found->front();
  EXPECT_EQ(K.SumCount, 1U);
  EXPECT_EQ(K.Packed.size(), 1U);
  EXPECT_TRUE(K.IsPanelConstant);
  EXPECT_FALSE(K.MayGiveUp);
}

TEST(Block, NeedsTilesThatCutTheSameLoopOfEachStatement) {
  TextNest T("for i; for k; do x[i] = fadd(x[i], a[k][i]); do y[i] = "
             "fadd(y[i], b[k][i]); end; end");
  Schedule Order = T.getSchedule("i/8 { i/16 { @k { i*4 { S0 S1 } } } }");
  auto Find = [&] {
    const ScheduleNode &Lanes = Order[0].Body[0];
    return findKernels(
        T.getDependences(),
        BlockLoops(Lanes.Body[0], {&Order[0].Loop, &Lanes.Loop}));
  };
  EXPECT_TRUE(Find());
  Order[0].Loop.Members[0].Dim = 1;
  EXPECT_FALSE(Find());
}

TEST(Block, NeedsAConvexDomain) {
  EXPECT_TRUE(findIn(Product + " where j <= i and k <= j"));
  EXPECT_FALSE(findIn(Product + " where (j < 5 or j > 9)"));
}

TEST(Block, OnlyTheFirstSweepMayBoundTheLanes) {
  auto HasKernel = [](const std::string &Where) {
    TextNest T("for i; for k; for j; do x[j] = fadd(x[j], a[i][k]) where " +
               Where + "; end; end; end");
    return findIn(T, "j/8 { @i { k { j*4 {").has_value();
  };
  EXPECT_TRUE(HasKernel("j <= i"));
  EXPECT_TRUE(HasKernel("k <= i"));
  EXPECT_FALSE(HasKernel("j <= k"));
}

TEST(Block, KernelsMayNotOverlapButOnAnEdge) {
  const std::string Other = "; do c[i][j] = fop(c[i][j]) where ";
  EXPECT_EQ(findIn(Product + " where k < i" + Other + "k > i").value().size(),
            2U);
  EXPECT_EQ(findIn(Product + Other + "k = i").value().size(), 1U);
  EXPECT_FALSE(findIn(Product + Other + "k > i"));
}

TEST(Block, EachRowAndLaneHasItsOwnTarget) {
  const std::string ByRow = "do x[i] = fadd(x[i], b[k][j])";
  EXPECT_TRUE(findIn(ByRow, WithRows));
  EXPECT_FALSE(findIn(ByRow, WithLanes));
  const std::string ByDiagonal = "do x[i + j] = fadd(x[i + j], b[k][j])";
  EXPECT_TRUE(findIn(ByDiagonal, WithLanes));
  EXPECT_FALSE(findIn(ByDiagonal, WithBoth));
}

TEST(Block, LanesAreIndependentWithinAStep) {
  EXPECT_TRUE(findIn("do c[k][j] = fop(c[k - 1][j - 1])", WithLanes));
  EXPECT_FALSE(findIn("do c[k][j] = fop(c[k][j - 1])", WithLanes));
  EXPECT_FALSE(findIn("do c[k][j] = fop(c[k][j + 1])", WithLanes));
}

TEST(Block, RowsMayFeedEachOtherOnlyThroughMemory) {
  EXPECT_TRUE(findIn("do c[i][k] = fop(c[i - 1][k])", WithRows)
                  .value()[0]
                  .HasChainedRows);
  EXPECT_FALSE(findIn("do x[i] = fadd(x[i], x[i - 1])", WithRows));
}

TEST(Block, LanesNeedAVectorFormOfEachIndex) {
  EXPECT_TRUE(findIn("do c[i][j] = add(c[i][j], index(j*k))"));
  EXPECT_FALSE(findIn("do c[i][j] = add(c[i][j], index(j*j))"));
  EXPECT_TRUE(findIn("do c[i][j] = add(c[i][j], index(j*j))", WithRows));
}

/// Whether \p Body has a kernel if its calls lack a vector form and may trap.
static bool allowsCalls(const std::string &Body) {
  TextNest T("for i; for k; for j;" + Body + "; end; end; end");
  T.N.rewrite(T.N.Statements[0], [](Expr &E) {
    if (E.Op == Operation::Call) {
      E.Origin = 1;
      E.CanWiden = E.CanSpeculate = false;
    }
  });
  return findIn(T, WithBoth).has_value();
}

TEST(Block, ACallMustBeSureAndTheSameInAllLanes) {
  EXPECT_TRUE(allowsCalls("do c[i][j] = fadd(c[i][j], call(a[i][k]))"));
  EXPECT_FALSE(allowsCalls("do c[i][j] = fadd(c[i][j], call(b[k][j]))"));
  const std::string Test = " if op(a[i][k], c[i][j])";
  EXPECT_TRUE(allowsCalls("do c[i][j] = fop(a[i][k])" + Test));
  EXPECT_FALSE(allowsCalls("do c[i][j] = call(a[i][k])" + Test));
}

TEST(Block, CallsThatErrnoOrdersStayOut) {
  const std::string Call = "do c[i][j] = call(c[i][j])";
  EXPECT_TRUE(findIn(Call, WithRows));
  EXPECT_FALSE(findIn(Call + " sets e", WithRows));
  // Also where a step has one row, so that no dependence crosses the rows.
  const std::string Thin = " where 2i <= k <= 2i + 1";
  EXPECT_TRUE(findIn(Call + Thin, WithRows));
  EXPECT_FALSE(findIn(Call + " sets e" + Thin, WithRows));
}

TEST(Block, ReadsUnderATestAreAlsoMadeWithoutIt) {
  EXPECT_TRUE(findIn("do c[i][j] = b[k][j] if op(c[i][j], b[k][j])"));
  EXPECT_FALSE(findIn("do c[i][j] = b[k][j] if op(c[i][j], a[i][k])"));
  EXPECT_TRUE(findIn("do c[i][j] = choose(op(b[k][j], c[i][j]), b[k][j], $0)"));
  EXPECT_FALSE(findIn("do c[i][j] = choose(op(c[i][j]), b[k][j], $0)"));
}

TEST(Block, ASumIsSurelyAccessed) {
  EXPECT_TRUE(findIn("do c[i][j] = $0 if op(c[i][j], b[k][j])"));
  EXPECT_FALSE(findIn("do c[i][j] = $0 if op(b[k][j])"));
}

TEST(Block, LanesMakeNoStoreUnderATestAsTheySweep) {
  const std::string Store = "do c[k][j] = fop(c[k - 1][j])";
  EXPECT_TRUE(findIn(Store, WithLanes));
  EXPECT_FALSE(findIn(Store + " if op(c[k][j], c[k - 1][j])", WithLanes));
}

TEST(Block, ASumInASweptArrayStaysInItsRegister) {
  TextNest T("for k; for j; do c[0][j] = fadd(c[0][j], c[k + 1][j]);"
             "do c[k + 1][j] = c[0][j]; end; end");
  Kernel K = findIn(T, "j/8 { @k { j*4 {").value()[0];
  EXPECT_FALSE(K.storesAtOnce(0, T.N.Statements[0].Target));
  EXPECT_TRUE(K.storesAtOnce(1, T.N.Statements[1].Target));
}

TEST(Block, ALocalIsUsedByOneKernelAlone) {
  const std::string Both = "do t = b[k][j]; do c[i][j] = fadd(c[i][j], t)";
  EXPECT_EQ(findIn(Both).value()[0].Locals.size(), 1U);
  EXPECT_FALSE(findIn(Both + "; do a[i][j] = t where k = 0"));
}

TEST(Block, GivesUpOnlyIfNothingHasBeenStored) {
  for (std::string Value :
       {"sqrt(b[k][j])", "rare_then(op(b[k][j]), x[j], $0)"}) {
    std::string Sum = "do c[i][j] = fadd(c[i][j], " + Value + ")";
    EXPECT_TRUE(findIn(Sum, WithLanes).value()[0].MayGiveUp);
    EXPECT_FALSE(findIn(Sum + "; do a[k][j] = c[i][j]", WithLanes));
  }
}

TEST(Block, PacksOnlyWhatIsNotWrittenAfterItIsRead) {
  const std::string Solve =
      "do c[i][j] = fma(a[i][k], c[k][j], c[i][j]) where ";
  Kernel Final = findIn(Solve + "k < i").value()[0];
  EXPECT_EQ(Final.Packed.size(), 1U);
  EXPECT_FALSE(Final.IsPanelConstant);
  EXPECT_TRUE(findIn(Solve + "k > i").value()[0].Packed.empty());
}

/// The kernels of \p Body, once \p Change has seen each of its nodes.
static Kernels findChanged(const std::string &Body,
                           function_ref<void(Expr &)> Change) {
  TextNest T("for i; for k; for j;" + Body + "; end; end; end");
  T.N.rewrite(T.N.Statements[0], Change);
  return findIn(T, WithBoth);
}

TEST(Block, ALaneHoldsANumber) {
  auto Retype = [](Expr &E) {
    if (E.Kind == Expr::Read && E.From.Array != 2) {
      E.From.Type = 1;
      E.From.IsNumber = false;
    }
  };
  EXPECT_TRUE(findChanged("do c[i][j] = op(c[i][j], a[i][k])", Retype));
  EXPECT_FALSE(findChanged("do c[i][j] = op(c[i][j], b[k][j])", Retype));
  TextNest T("for i; for k; for j; do c[i][j] = b[k][j]; end; end; end");
  EXPECT_TRUE(findIn(T, WithBoth));
  T.N.Statements[0].Target.IsNumber = false;
  EXPECT_FALSE(findIn(T, WithBoth));
}

TEST(Block, ASweptTargetMovesWithTheRowToo) {
  EXPECT_FALSE(findIn("do c[k][j] = fadd(c[k][j], a[i][k])", WithRows));
}

TEST(Block, ALaneMayNotRunAheadOfALaterOne) {
  TextNest T("for j; for k; for i; do c[k][j] = fop(c[k][j + 1]); end; end;"
             "end");
  Statement &S = T.N.Statements[0];
  EXPECT_FALSE(findIn(T, "i { j/8 { @k { j*4 {"));
  reindex(T.N, S,
          {Polynomial::dim(0) * -1, Polynomial::dim(1), Polynomial::dim(2)},
          S.Loops);
  Dependences Turned(T.N);
  Schedule Order = T.getSchedule("i { j/8 { @k { j*4 { S0 } } } }");
  const ScheduleNode &Tiles = Order[0].Body[0];
  EXPECT_FALSE(findKernels(
      Turned, BlockLoops(Tiles.Body[0], {&Order[0].Loop, &Tiles.Loop})));
}

TEST(Block, ALocalLivesInOneIterationOfAllLoops) {
  TextNest T("scalar s 8 rank 2; for j; for k; for i; do s = fadd(s, a[k][i]);"
             "end; end; end");
  EXPECT_FALSE(findIn(T, "j/8 { @k { i { j*4 {"));
}

TEST(Block, ARareSideIsNotComputedUnderATest) {
  auto Under = [](const std::string &Choice) {
    return findIn("do c[i][j] = " + Choice +
                  "(op(a[i][k]), $0, $1) if op(c[i][j], a[i][k])");
  };
  EXPECT_TRUE(Under("choose"));
  EXPECT_FALSE(Under("rare_then"));
}

TEST(Block, PacksOnlyWhatCanBeComputedAhead) {
  auto GetPacked = [](const std::string &Value, bool IsSafe = true) {
    TextNest T("for i; for k; for j; do c[i][j] = fadd(c[i][j], " + Value +
               "); end; end; end");
    T.N.rewrite(T.N.Statements[0], [&](Expr &E) {
      if (E.Kind == Expr::Apply && E.Op != Operation::FMul) {
        E.Origin = 1;
        E.IsNumber = true;
        E.CanSpeculate = IsSafe || E.Op != Operation::Call;
      }
    });
    Kernel K = findIn(T, WithBoth).value()[0];
    return K.Packed.empty() || T.N[K.Packed[0].second].Kind == Expr::Read
               ? Operation::None
               : T.N[K.Packed[0].second].Op;
  };
  EXPECT_EQ(GetPacked("call(b[k][j])"), Operation::Call);
  EXPECT_EQ(GetPacked("call(b[k][j])", false), Operation::None);
  EXPECT_EQ(GetPacked("fop(call(b[k][j]))", false), Operation::None);
  EXPECT_EQ(GetPacked("choose(b[k][j], $0, $1)"), Operation::None);
  // Nothing could give up while the panel is filled.
  EXPECT_EQ(GetPacked("rare_then(%0=call(b[k][j]), %0, b[k][j])"),
            Operation::Call);
  EXPECT_EQ(GetPacked("fmul(b[k][j], $0)"), Operation::None);
}

// Both statements read b at their second and third index.
TEST(Block, PacksAnOperandAndItsTransposeApart) {
  auto CountPacked = [](const std::string &Second) {
    TextNest T("for i; for k; for j; do a[i][j] = fadd(a[i][j], b[k][j]); end;"
               "end; end; for i;" +
               Second + "; end; end; end");
    return findIn(T, WithBoth).value()[0].Packed.size();
  };
  EXPECT_EQ(CountPacked("for k; for j; do c[i][j] = fadd(c[i][j], b[k][j])"),
            1U);
  EXPECT_EQ(CountPacked("for j; for k; do c[i][j] = fadd(c[i][j], b[j][k])"),
            2U);
}

TEST(Block, PacksNothingThatTheKernelWritesAsItSweeps) {
  TextNest T("scalar t 8 rank 2; for k; for j; do t = $0; for i;"
             "do c[i][j] = fadd(c[i][j], t); end; end; end");
  Schedule Order = T.getSchedule("@i/2 { k { i* { j*4 { S1 } } } }");
  EXPECT_TRUE(findKernels(T.getDependences(), BlockLoops(Order[0], {}))
                  .value()[0]
                  .Packed.empty());
  EXPECT_TRUE(findIn("do c[i][j] = fadd(c[i][j], b[k - n][j]);"
                     "do b[k + i][j] = $0")
                  .value()[0]
                  .Packed.empty());
}

TEST(Block, RelaysOnlyWhatOneStoreSurelyWrites) {
  auto CountRelays = [](const std::string &Body) {
    return findIn(Body, WithRows).value()[0].Relays.size();
  };
  const std::string Step = "do c[i][k] = fop(c[i][k - 1])";
  EXPECT_EQ(CountRelays(Step), 1U);
  EXPECT_EQ(CountRelays(Step + " if op(c[i][k - 1])"), 0U);
  EXPECT_EQ(CountRelays(Step + "; do c[i][k] = $0"), 0U);
  EXPECT_EQ(CountRelays("do c[i][k]:16 = fop(c[i][k - 1]:16)"), 0U);
  EXPECT_EQ(CountRelays("do x[i + k] = fop(x[i + k - 1])"), 0U);
}
