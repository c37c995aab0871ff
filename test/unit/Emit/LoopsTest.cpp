//===- LoopsTest.cpp - The code of a given schedule, run ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Emit/Loops.h"
#include "Emit/Vectors.h"
#include "Evaluator.h"
#include "TextNest.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;
using namespace weft;
using namespace weft::test;

/// The value of n. Each array has room for a matrix of that size.
constexpr int64_t Size = 13;
using Memory = std::vector<std::vector<int64_t>>;

namespace {

/// A function that runs a schedule, without a guard, on a table of arrays.
/// Elements are integers, op() is "less than", any other operation is an
/// addition, and $0 is 7.
class EmittedNest : public TextNest {
public:
  EmittedNest(const std::string &Text, StringRef Order)
      : TextNest("array r 8 strides 16, 8 rows 8;" + Text) {
    bind();
    Checked = Order.empty() ? getChecked(print(N, getSourceSchedule(N)))
                            : getChecked(Order);
    Threshold Worth{N.getUniverse(0).params()};
    walk(Checked->getOrder(), [&](const ScheduleNode &Node, LoopPathRef) {
      if (Node.Loop.isShared())
        Worth.Teams[Node.getStatement()] = {};
    });
    Plans = std::get<Blueprint>(
        makeBlueprint(*Checked, Worth, 64, /*HasMasks=*/true));
    Bodies.emplace(Code, *Checked, Origins, Bases, Origins.Values,
                   findUnshared(*Plans));
  }

  void emit() {
    emitLoops(Code, *Bodies, *Plans, Origins);
    Bodies->finish();
    Code.IR.CreateRetVoid();
    EXPECT_FALSE(verifyModule(*M, &errs()));
  }

  /// In all functions.
  int64_t count(function_ref<bool(const Instruction &)> Test) const {
    int64_t Count = 0;
    for (const Function &Each : *M)
      Count += count_if(instructions(Each), Test);
    return Count;
  }

  int64_t countCalls(StringRef Prefix) const {
    return count([&](const Instruction &I) {
      const auto *Call = dyn_cast<CallInst>(&I);
      return Call && Call->getCalledOperand()->getName().starts_with(Prefix);
    });
  }

  /// The arrays after a run on one thread. \p Rows is the table of r.
  Memory run(ArrayRef<const int64_t *> Rows) && {
    emit();
    // As if inside a team of the user's, so that no other is started.
    for (Function &Each : *M)
      if (Each.getName().contains_insensitive("omp_")) {
        IRBuilder<> IR(BasicBlock::Create(*Context, "", &Each));
        IR.CreateRet(Each.getReturnType()->isVoidTy() ? nullptr
                                                      : IR.getInt32(1));
      }
    Memory Arrays(N.Arrays.size());
    std::vector<const void *> Table;
    for (auto [Id, Elements] : enumerate(Arrays)) {
      for (int64_t At = 0; At < Size * Size; ++At)
        Elements.push_back(At * At + int64_t(Id) + 100);
      Table.push_back(Elements.data());
    }
    Table[getArray("r")] = static_cast<const void *>(Rows.data());

    InitializeNativeTarget();
    InitializeNativeTargetAsmPrinter();
    auto Jit = cantFail(orc::LLJITBuilder().create());
    cantFail(Jit->addIRModule({std::move(M), std::move(Context)}));
    call(cantFail(Jit->lookup("f")), Table.data());
    return Arrays;
  }

private:
#ifdef __clang__
  // UBSan would look for a signature in front of the code.
  [[clang::no_sanitize("function")]]
#endif
  static void call(orc::ExecutorAddr Start, const void **Table) {
    Start.toPtr<void(const void **, int64_t)>()(Table, Size);
  }

  void bind() {
    IRBuilder<> &IR = Code.IR;
    Value *Number = F->getArg(1);
    auto *Sum = cast<Instruction>(IR.CreateAdd(Number, Number));
    Origins.Values = {IR.getInt64(7), Sum, IR.CreateICmpSLT(Number, Sum)};
    Origins.Types.assign(9, IR.getInt64Ty());
    Origins.Loops.assign(N.LoopNames.size(), {nullptr, Sum});
    Origins.Arrays.assign(N.Arrays.size(), {Sum, Sum, Align(8)});
    for (unsigned Id = 0; Id < N.Arrays.size(); ++Id)
      Bases.push_back(IR.CreateLoad(
          IR.getPtrTy(),
          IR.CreateConstGEP1_32(IR.getPtrTy(), F->getArg(0), Id)));
    for (Statement &S : N.Statements) {
      S.Origin = 1;
      N.rewrite(S, [](Expr &E) {
        if (E.Kind == Expr::Apply)
          E.Origin = E.Op == Operation::Simple ? 2 : 1;
      });
    }
    Code.Parameters = {Number};
    Code.Iterators.resize(IteratorCount);
  }

  std::unique_ptr<LLVMContext> Context = std::make_unique<LLVMContext>();
  std::unique_ptr<Module> M = std::make_unique<Module>("test", *Context);
  Function *F = Function::Create(
      FunctionType::get(
          Type::getVoidTy(*Context),
          {PointerType::get(*Context, 0), Type::getInt64Ty(*Context)}, false),
      GlobalValue::ExternalLinkage, "f", *M);
  Binding Origins;
  std::vector<Value *> Bases;
  std::optional<CheckedSchedule> Checked;
  std::optional<Blueprint> Plans;

public:
  CodeBuilder Code{BasicBlock::Create(*Context, "", F)};
  std::optional<BodyEmitter> Bodies;
};

} // namespace

/// Whether \p Order leaves the same in memory as the source's order does.
static bool agrees(const std::string &Text, StringRef Order,
                   ArrayRef<const int64_t *> Rows = {}) {
  return EmittedNest(Text, Order).run(Rows) == EmittedNest(Text, "").run(Rows);
}

static std::string inTwoLoops(const std::string &Body) {
  return "for i; for j;" + Body + "; end; end";
}

static std::string inThreeLoops(const std::string &Body) {
  return "for i; for k; for j;" + Body + "; end; end; end";
}

/// A store to it faults.
static constexpr int64_t ReadOnly[2 * Size] = {3, 1, 4, 1, 5, 9, 2, 6, 5,
                                               3, 5, 8, 9, 7, 9, 3, 2, 3,
                                               8, 4, 6, 2, 6, 4, 3, 3};

TEST(Loops, LoadNoElementAheadThatIsOnlyReadUnderATest) {
  std::vector<const int64_t *> Missing(Size);
  EXPECT_TRUE(
      agrees(inTwoLoops("do a[i][j] = choose(op(b[i][j], $0), r[i][0], $0)"),
             "j { i { S0 } }", Missing));
}

TEST(Loops, StoreNoElementBackThatIsOnlyWrittenUnderATest) {
  std::vector<const int64_t *> Rows(Size, ReadOnly);
  EXPECT_TRUE(agrees(
      inTwoLoops("do a[i][j] = r[i][0]; do r[i][0] = $0 if op(b[i][j], $0)"),
      "j { i { S0 S1 } }", Rows));
}

// Neither stride is the 8 or 16 bytes that its constant part suggests.
TEST(Lanes, GatherADiagonalAndAColumnOfJaggedRows) {
  const char *Order = "j/4 { @i { j*4 { S0 } } }";
  EXPECT_TRUE(agrees(inTwoLoops("do x[j] = fadd(x[j], a[j][j])"), Order));
  std::vector<const int64_t *> Rows(Size);
  for (int64_t Row = 0; Row < Size; ++Row)
    Rows[Row] = ReadOnly + Row * 5 % Size;
  EXPECT_TRUE(agrees(inTwoLoops("do x[j] = fadd(x[j], r[j][i])"), Order, Rows));
}

TEST(Lanes, AreOrderedWithScalarAccessesToTheirArray) {
  EmittedNest T("for i; do x[i] = $0; end", "");
  const Access &Element = T.N.Statements[0].Target;
  Value *Zero = T.Code.IR.getInt64(0);
  InstanceVector Runs{T.Bodies->getInstance(0, Zero), 0};
  Slot First = T.Bodies->getSlot(Element, Runs.First);
  VectorEmitter Vectors(T.Code, *T.Bodies, 4);
  T.Code.store(First, T.Code.IR.getInt64(1));
  Value *Loaded = Vectors.load(Element, Runs);
  T.Code.store(First, Zero);
  EXPECT_EQ(T.count(IsaPred<StoreInst>), 2);
  Vectors.store(Element, Runs, Loaded);
  EXPECT_NE(T.Code.load(First), Zero);
}

static std::string inTiles(const std::string &Leaves) {
  return "k/8 { j/4 { @i/2 { k { i* { j*4 { " + Leaves + " } } } } } }";
}

// Both statements read b at their second and third index.
TEST(Panel, TellsAnOperandFromItsTranspose) {
  EXPECT_TRUE(agrees(inThreeLoops("do a[i][j] = fadd(a[i][j], b[k][j])") +
                         "; for i; for j; for k; do c[i][j] = fadd(c[i][j], "
                         "b[j][k]); end; end; end",
                     inTiles("S0 S1")));
}

TEST(Panel, IsFilledAgainForOtherLanesOrAnotherKernel) {
  const std::string Sum = "do c[i][j] = fadd(c[i][j], ";
  EXPECT_TRUE(agrees(inThreeLoops(Sum + "b[k][j]) where j <= i and j <= k"),
                     inTiles("S0")));
  EXPECT_TRUE(agrees(inThreeLoops(Sum + "a[k][j]) where k < i;" + Sum +
                                  "b[k][j]) where k > i"),
                     inTiles("S0 S1")));
}

TEST(Panel, ReadsNoRowBetweenTheStepsOfTwoTiles) {
  std::vector<const int64_t *> Rows(Size);
  for (int64_t Row = 0; Row < Size; ++Row)
    if (Row % 4 < 2)
      Rows[Row] = ReadOnly + Row;
  EXPECT_TRUE(
      agrees(inThreeLoops(
                 "do c[i][j] = fadd(c[i][j], r[k][j]) where 4i <= k <= 4i + 1"),
             "k/8 { j/4 { @i/1 { k { i* { j*4 { S0 } } } } } }", Rows));
}

// The buffer of s takes half of the stack, and a row of the panel 32 bytes.
TEST(Panel, SharesTheStackWithTheBuffersOfScalars) {
  TextNest T("scalar s 8 rank 1;" +
             inThreeLoops("do c[i][j] = fadd(c[i][j], b[k][j])") +
             "; for i; do s = x[i]; do y[i] = s; end");
  auto Fits = [&](uint64_t PanelBytes) {
    CheckedSchedule Checked = T.getChecked(
        "k/" + utostr(PanelBytes / 32) +
        " { j/4 { @i/2 { k { i* { j*4 { S0 } } } } } } i/" +
        utostr(limits::StackBytes / 16) + " { i { S1 } i { S2 } }");
    return std::holds_alternative<Blueprint>(
        makeBlueprint(Checked, {T.N.getUniverse(0).params()}, 64, true));
  };
  EXPECT_TRUE(Fits(limits::StackBytes / 4));
  EXPECT_FALSE(Fits(limits::StackBytes / 2));
}

// A worker that is called directly puts its own on the same stack.
TEST(Panel, IsGivenBackBeforeATeamStarts) {
  EmittedNest T(inThreeLoops("do c[i][j] = fadd(c[i][j], b[k][j])") +
                    "; for i; do x[i] = $0; end",
                inTiles("S0") + " ||i { S1 }");
  T.emit();
  EXPECT_EQ(T.countCalls("llvm.stacksave"), 2);
  EXPECT_EQ(T.countCalls("llvm.stackrestore"), 2);
}

TEST(Team, MayOverwriteWhatItsCallerHasStored) {
  EXPECT_TRUE(agrees(
      "context n > 1; do x[1] = $0; for i; do x[i] = y[i]; end; do z[0] = x[1]",
      "S0 ||i { S1 } S2"));
}

TEST(Team, IsNotSizedByAnExtentThatMayOverflow) {
  TextNest T("for i; do x[i] = $0; end");
  T.N.Parameters[0].Limit = int64_t(1) << 48;
  CheckedSchedule Checked = T.getChecked("||i { S0 }");
  auto GetEach = [&](const std::string &Extent) {
    Threshold Worth{T.N.getUniverse(0).params()};
    Worth.Teams[0] = {
        {{isl::pw_aff(T.Isl.get(), "[n] -> { [(" + Extent + ")] }"), 0}},
        1,
        1000};
    return Evaluator{{0}}.evaluate(
        std::get<Blueprint>(makeBlueprint(Checked, Worth, 64, true))
            .Teams.at(0)
            .Each);
  };
  EXPECT_EQ(GetEach("2n + 5"), 5);
  EXPECT_EQ(GetEach("65536n + 5"), 1000);
}

/// How often a stage of the pipeline waits for a step of the one before, and
/// for the end of that.
static std::pair<int64_t, int64_t> countWaits(const std::string &Body,
                                              StringRef Order) {
  EmittedNest T("context n > 8;" + inThreeLoops(Body), Order);
  T.emit();
  // Each wait reads one counter, or two for a step. The start and the join read
  // one more each.
  int64_t All = T.countCalls("sched_yield");
  int64_t ForSteps = T.count([](const Instruction &I) {
    return isa<LoadInst>(I) && I.isAtomic();
  }) - All - 2;
  return {ForSteps, All - ForSteps};
}

TEST(Pipeline, WaitsForAllStepsWhereNoLoopCountsThem) {
  using Waits = std::pair<int64_t, int64_t>;
  const std::string Sum = "do a[k][j] = fadd(a[k][j], x[i])";
  EXPECT_EQ(countWaits(Sum, ">>i { k { j { S0 } } }"), Waits(1, 1));
  EXPECT_EQ(countWaits(Sum + " where k = 3", ">>i { k { j { S0 } } }"),
            Waits(0, 2));
  // isl makes one iteration of an even step and the odd one after it.
  EXPECT_EQ(countWaits(
                Sum + " where k mod 2 = 0; do b[k][j] = x[i] where k mod 2 = 1",
                ">>i { k { j { S0 } j { S1 } } }"),
            Waits(0, 2));
}
