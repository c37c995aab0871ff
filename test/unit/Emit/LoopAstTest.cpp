//===- LoopAstTest.cpp - The loops of a fast version, interpreted ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Emit/LoopAst.h"
#include "Evaluator.h"
#include "RandomNest.h"

using namespace llvm;
using namespace weft;
using namespace weft::test;

/// Appends each statement that runs, with its indices and then its tiles.
static void interpret(ArrayRef<LoopAst> Nodes, Evaluator &State,
                      std::vector<Point> &Ran) {
  for (const LoopAst &Node : Nodes) {
    std::vector<int64_t> Values;
    Values.reserve(Node.Values.size());
    for (const Formula &F : Node.Values)
      Values.push_back(State.evaluate(F));
    if (Node.Kind == LoopAst::Run) {
      Ran.emplace_back(Node.Id, Values);
    } else if (Node.Kind == LoopAst::If) {
      interpret(Values[0] ? Node.Body : Node.Else, State, Ran);
    } else {
      for (int64_t Index = Values[0]; Index <= Values[1]; Index += Values[2]) {
        State.Iterators.resize(Node.Id + 1);
        State.Iterators[Node.Id] = Index;
        interpret(Node.Body, State, Ran);
      }
    }
  }
}

static std::vector<Point> interpret(ArrayRef<LoopAst> Nodes,
                                    std::vector<int64_t> Parameters) {
  Evaluator State{std::move(Parameters)};
  std::vector<Point> Ran;
  interpret(Nodes, State, Ran);
  return Ran;
}

/// The tree without its formulas, such as "for0 { if { S0 } }".
static std::string outline(ArrayRef<LoopAst> Nodes) {
  SmallVector<std::string> Parts;
  for (const LoopAst &Node : Nodes) {
    if (Node.Kind == LoopAst::Run)
      Parts.push_back("S" + utostr(Node.Id));
    else
      Parts.push_back(
          (Node.Kind == LoopAst::If ? "if" : "for" + utostr(Node.Depth)) +
          " { " + outline(Node.Body) + " }");
    if (!Node.Else.empty())
      Parts.push_back("else { " + outline(Node.Else) + " }");
  }
  return join(Parts, " ");
}

static std::optional<std::vector<LoopAst>> makeAst(TextNest &T,
                                                   StringRef Order) {
  return makeLoopAst(T.getChecked(Order), T.N.Context);
}

TEST(LoopAst, NumbersTilesBelowZero) {
  TextNest T("for i; do x[i] = $0; end");
  T.N.Statements[0].Domain =
      isl::set(T.Isl.get(), "[n] -> { [i] : -n <= i <= 0 }");
  std::vector<Point> Expected = {
      {0, {-2, -4}}, {0, {-1, -3}}, {0, {-1, -2}}, {0, {-1, -1}}, {0, {0, 0}}};
  EXPECT_EQ(interpret(makeAst(T, "i/3 { i { S0 } }").value(), {4}), Expected);
}

TEST(LoopAst, KeepsTheStatementsAroundAnEmptyLoop) {
  TextNest T("param m; for i; do x[i] = $0; for j; do a[i][j] = $0 where j < m;"
             "end; do y[i] = $0; end");
  std::vector<Point> Expected = {{0, {0}}, {2, {0}}};
  EXPECT_EQ(interpret(makeAst(T, "i { S0 j { S1 } S2 }").value(), {1, -1}),
            Expected);
}

TEST(LoopAst, CutsAnInnerLoopIntoPiecesWithoutTests) {
  TextNest T("context n > 20; for i; do x[i] = $0; do y[i] = $0 where i >= 10;"
             "end");
  EXPECT_EQ(outline(makeAst(T, "i { S0 S1 }").value()),
            "for0 { S0 } for0 { S0 S1 }");
}

// Emit finds the facts about a loop by its depth in the schedule.
TEST(LoopAst, KeepsDepthsInsideALoopOverEvenAndOddIndices) {
  TextNest T("for i; for j; do a[i][j] = $0 where i mod 2 = 0; end;"
             "for j; do b[i][j] = $0 where i mod 2 = 1; end; end");
  std::string Loops = outline(makeAst(T, "i { j { S0 } j { S1 } }").value());
  EXPECT_TRUE(StringRef(Loops).contains("for1 { S0 }")) << Loops;
  EXPECT_TRUE(StringRef(Loops).contains("for1 { S1 }")) << Loops;
}

TEST(LoopAst, RefusesBoundsThatMayOverflow) {
  TextNest T("param m; for i; do x[i] = $0 where i < 65536m; end");
  EXPECT_TRUE(makeAst(T, "i { S0 }"));
  T.N.Parameters[1].Limit = int64_t(1) << 48;
  EXPECT_FALSE(makeAst(T, "i { S0 }"));
}

// The index goes one step past the bound before the loop ends.
TEST(LoopAst, RefusesALastStepThatMayOverflow) {
  TextNest T("for i; do x[i] = $0; end");
  T.N.Statements[0].Domain =
      isl::set(T.Isl.get(), "[n] -> { [i] : 0 <= i <= n }");
  EXPECT_TRUE(makeAst(T, "i { S0 }"));
  T.N.Parameters[0].Limit = INT64_MAX;
  EXPECT_FALSE(makeAst(T, "i { S0 }"));
}

TEST(LoopAst, IsRefusedWhereverTheBudgetEnds) {
  for (uint64_t Budget = 1;; Budget += Budget / 8 + 1) {
    TextNest T("for i; for j; do a[i][j] = $0 where j < i; end; end");
    CheckedSchedule Checked = T.getChecked("j/4 { i { j { S0 } } }");
    isl_ctx_reset_operations(T.Isl.get());
    isl_ctx_set_max_operations(T.Isl.get(), Budget);
    bool HasAst = makeLoopAst(Checked, T.N.Context).has_value();
    ASSERT_NE(HasAst, T.Isl.hasFailed()) << Budget;
    if (HasAst)
      break;
  }
}

/// Replaces the indices of each instance by the values of the loops around it.
static void addTiles(std::vector<Point> &Points, ArrayRef<LoopPath> Paths) {
  for (auto &[Id, Indices] : Points) {
    std::vector<int64_t> Values;
    for (const ScheduleLoop *Loop : Paths[Id])
      Values.push_back(Indices[Loop->getDim(Id)] /
                       std::max(Loop->TileSize, 1U));
    Indices = Values;
  }
}

TEST(LoopAst, RunsEachInstanceOnceAndInOrder) {
  unsigned Built = 0;
  for (unsigned Seed = 0; Seed < 200; ++Seed) {
    RandomNest Random(Seed);
    TextNest T(Random.Text);
    Schedule Order = Random.makeSchedule();
    SCOPED_TRACE(Random.Text + "\n" + print(T.N, Order));
    // With a target of its own and no reads, a statement may run in any order.
    for (Statement &S : T.N.Statements) {
      T.N.Arrays.push_back({"own", Array::Scalar, S.getDepth()});
      S.Target = T.N.getScalarAccess(T.N.Arrays.size() - 1, 0);
      S.Value = T.N.add({});
    }
    auto Ast = makeLoopAst(std::get<CheckedSchedule>(CheckedSchedule::check(
                               T.getDependences(), Order)),
                           T.N.getUniverse(0).params());
    if (!Ast)
      continue;
    ++Built;
    for (int64_t Size : {-1, 0, 1, 2, 3, 7}) {
      std::vector<Point> Expected = Random.run(Order, Size);
      addTiles(Expected, getPaths(Order, T.N.Statements.size()));
      ASSERT_EQ(interpret(*Ast, {Size}), Expected) << "n = " << Size;
    }
  }
  EXPECT_GE(Built, 180U);
}
