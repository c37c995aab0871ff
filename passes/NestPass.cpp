//===- NestPass.cpp - The passes over loop nests --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Decides which loops form a nest, and takes each through the engine:
///
///     lift -> map scalars -> dependences -> plan and check -> blueprint ->
///     emit
///
/// Nothing touches the IR before the last step. Neighbouring loops are tried
/// together, and split up unless they fuse. A loop that cannot be lifted gives
/// way to the loops inside it.
///
//===----------------------------------------------------------------------===//

#include "NestPass.h"
#include "NestScreen.h"
#include "PassTable.h"
#include "PlanText.h"
#include "ReportOnly.h"
#include "Stage.h"
#include "Twins.h"
#include "Verdicts.h"
#include "weft/Emit/Updates.h"
#include "weft/Lift/Lift.h"
#include "weft/Lift/PlainInductions.h"
#include "weft/Model/Text.h"
#include "weft/Support/GrowthBudget.h"
#include "weft/Support/Limits.h"
#include "weft/Support/LongJumps.h"
#include "weft/Support/LoopMarks.h"
#include "weft/Support/Recursion.h"
#include "weft/Support/Rewrites.h"
#include "weft/Transform/MapToDestination.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace weft;

namespace {

/// What came of trying some neighbouring loops, or one, as a nest.
struct Outcome {
  enum KindType : uint8_t { NotLifted, LeftAlone, Rewritten } Kind;
  std::optional<Miss> Missed = {};
  /// For neighbours that were left alone: how many of the first ones fuse with
  /// each other and with no later one. Zero if none of the loops fuse.
  unsigned Leading = 0;
  /// The isl operations to charge, if not all that were spent.
  std::optional<uint64_t> Charge = {};
};

/// Loops are named by their headers, which outlive the analyses.
class Driver {
public:
  Driver(Function &F, FunctionAnalysisManager &AM, const char *Name,
         const NestOptions &Options, raw_ostream *Trace)
      : F(F), AM(AM), Options(Options), Trace(Trace), Screen(F, AM, Options),
        Remarks(F, Name),
        Target(describeProcessor(F, AM.getResult<TargetIRAnalysis>(F)),
               Options),
        Growth(AM.getResult<LoopAnalysis>(F)) {}

  bool run(bool AfterLLVM);
  FusionVerdict fuseParts(const FusionTrial &Asked);

private:
  Loop &getLoop(BasicBlock *Header) {
    return *AM.getResult<LoopAnalysis>(F).getLoopFor(Header);
  }
  Region gather(Loop &First, unsigned Most);
  unsigned countLeading(const LiftedNest &Lifted,
                        const CheckedSchedule &Checked, const Region &R);
  Outcome rewrite(const Region &R, IslContext &Isl, bool OnlyLift);
  void chargeGrowth(uint64_t SizeBefore, Function &LastBefore);
  Outcome attempt(const Region &R, bool OnlyLift = false);
  bool tryNeighbours(BasicBlock *Header);
  void visit(BasicBlock *Header, const Refusal *Outer);
  void visitAll(ArrayRef<Loop *> Loops, const Refusal *Outer);

  Function &F;
  FunctionAnalysisManager &AM;
  const NestOptions &Options;
  raw_ostream *Trace;
  NestScreen Screen;
  Verdicts Remarks;
  Machine Target;
  GrowthBudget Growth;
  uint64_t OperationsLeft = limits::OperationsPerFunction;
  bool Changed = false;
  /// Whether a recursion would hold the spills of a fast version on each level.
  bool MayPileUp = false;
  SmallPtrSet<BasicBlock *, 8> Done;
  /// Loops that are known not to fuse with those that follow.
  SmallPtrSet<BasicBlock *, 8> Unfused;
  /// In a trial these must fuse, rather than the loops; see FusionTrial.
  ArrayRef<BasicBlock *> Parts;
  std::string Conditions;
};

} // namespace

Region Driver::gather(Loop &First, unsigned Most) {
  Region R(First);
  auto IsFit = [&](Loop &Next) {
    return !Done.contains(Next.getHeader()) && !Screen.isCrowded(Next) &&
           !Screen.checkLegality(Next) &&
           !(Options.Goal == StepSet::all() && hasMark(Next, FastMark));
  };
  while (R.Loops.size() < Most && R.grow(AM.getResult<LoopAnalysis>(F), IsFit))
    ;
  return R;
}

/// How many of the first loops of \p R, or of the parts, fuse in \p Checked;
/// see Outcome::Leading.
unsigned Driver::countLeading(const LiftedNest &Lifted,
                              const CheckedSchedule &Checked, const Region &R) {
  auto GetPosition = [&](const Loop *Source) -> unsigned {
    if (Parts.empty())
      return find(R.Loops, Source) - R.Loops.begin();
    DominatorTree &DT = AM.getResult<DominatorTreeAnalysis>(F);
    return count_if(drop_begin(Parts), [&](BasicBlock *Start) {
      return DT.dominates(Start, Source->getHeader());
    });
  };
  const Nest &N = Checked.getNest();
  // The loops that filled a temporary are gone, which is as good.
  if (any_of(N.Arrays, std::mem_fn(&Array::IsRemoved)))
    return R.Loops.size();
  SmallVector<std::pair<unsigned, unsigned>> Spans;
  for (const ScheduleNode &Node : Checked.getOrder()) {
    SmallVector<unsigned> Positions;
    for (const ScheduleLoop::Member &M : Node.Loop.Members)
      for (unsigned Id : ArrayRef(N.Statements[M.Statement].Loops).take_front())
        if (const Loop *Source = Lifted.Origins.Loops[Id].Source)
          Positions.push_back(GetPosition(Source));
    if (!Positions.empty() && Positions.front() != Positions.back())
      Spans.emplace_back(Positions.front(), Positions.back());
  }
  sort(Spans);
  unsigned End = 0;
  for (auto [Begin, Last] : Spans)
    if (Begin <= End)
      End = std::max(End, Last);
  return Spans.empty() ? 0 : End + 1;
}

/// Whether \p Order would hand the vectorizer what checkFusedSum refuses.
static bool hasInnermostFusedSum(const Nest &N, const Schedule &Order) {
  std::vector<LoopPath> Paths = getPaths(Order, N.Statements.size());
  for (auto [Id, S] : enumerate(N.Statements)) {
    if (N[S.Value].Op != Operation::FMulAdd || S.Loops.empty())
      continue;
    // Rows are unrolled, which leaves the loop around them innermost.
    if (Paths[Id].back()->Role == ScheduleLoop::Rows)
      Paths[Id].pop_back();
    if (!(S.Target.getDimMask() >> Paths[Id].back()->getDim(Id) & 1))
      return true;
  }
  return false;
}

Outcome Driver::rewrite(const Region &R, IslContext &Isl, bool OnlyLift) {
  LiftAnalyses Analyses{
      AM.getResult<DominatorTreeAnalysis>(F), AM.getResult<LoopAnalysis>(F),
      AM.getResult<ScalarEvolutionAnalysis>(F), AM.getResult<AAManager>(F),
      AM.getResult<TargetLibraryAnalysis>(F)};
  OrRefusal<LiftedNest> Lifted = lift(Isl, R, Analyses);
  if (!Lifted)
    return {Outcome::NotLifted, Miss{Lifted.getRefusal()}};
  if (OnlyLift)
    return {Outcome::LeftAlone};
  Nest &N = Lifted->Model;
  mapScalarsToDestinations(N);
  if (N.Statements.empty() || Isl.hasFailed())
    return {Outcome::LeftAlone,
            Miss{Isl.hasFailed() ? Reason::OverBudget : Reason::NoGain}};
  if (Trace)
    *Trace << "nest in " << F.getName() << '\n' << print(N);

  NestOptions Own = Options;
  if (R.Loops.size() > 1)
    Own.Goal = {Options.Goal.contains(Step::Fuse) ? Step::Fuse : Step::Reverse};
  Dependences Deps(N);
  OrRefusal<Plan> Planned = makePlan(Deps, Target, Own);
  if (!Planned && Planned.getRefusal().Why != Reason::NoGain)
    return {Outcome::NotLifted, Miss{Planned.getRefusal()}};
  if (!Planned) {
    // Asking for remarks must not use up what later nests may spend.
    Outcome Result{Outcome::LeftAlone, Miss{Reason::NoGain}, 0,
                   Isl.getOperationsSpent()};
    if (std::optional<Obstacle> InWay = Remarks.isEnabled()
                                            ? findObstacle(Deps, Target, Own)
                                            : std::nullopt)
      Result.Missed = describe(*Lifted, *InWay);
    return Result;
  }
  Plan &Chosen = *Planned;
  if (Trace && Chosen.Rewritten)
    *Trace << "rewritten as\n" << print(Chosen.Rewritten->N);
  if (Trace)
    *Trace << "plan "
           << print(Chosen.Checked.getNest(), Chosen.Checked.getOrder())
           << "\ngain " << format("%.2f\n", Chosen.Gain);
  if (R.Loops.size() > 1 && !Options.RoundTrip)
    if (unsigned Leading = countLeading(*Lifted, Chosen.Checked, R);
        Leading < (Parts.empty() ? R.Loops.size() : Parts.size()))
      return {Outcome::LeftAlone, std::nullopt, Leading};

  if (AM.getResult<TargetIRAnalysis>(F).enableOrderedReductions() &&
      hasInnermostFusedSum(Chosen.Checked.getNest(), Chosen.Checked.getOrder()))
    return {Outcome::LeftAlone, Miss{Reason::FusedSumRounding}};
  std::variant<Blueprint, NoGuard> Drawn =
      makeBlueprint(Chosen.Checked, Chosen.Worth,
                    F.getDataLayout().getPointerSizeInBits(), Target.HasMasks);
  if (auto *None = std::get_if<NoGuard>(&Drawn))
    return {Outcome::NotLifted, describe(*Lifted, *None)};
  if (Chosen.Steps.contains(Step::Thread) &&
      !startsThreads(std::get<Blueprint>(Drawn))) {
    Chosen.Steps.erase(Step::Thread);
    if (!Chosen.Steps.intersects(Own.Goal))
      return {Outcome::LeftAlone, Miss{Reason::NoGain}};
  }
  for (const Loop *L : R.Loops)
    Done.insert(L->getHeader());
  if (Parts.empty() &&
      !mayRewrite(NestPassName, F, R.Loops.front()->getStartLoc()))
    return {Outcome::Rewritten};
  if (Parts.empty())
    Remarks.addApplied(*Lifted, Chosen, std::get<Blueprint>(Drawn).Test);
  else if (Remarks.isEnabled())
    Conditions =
        describeGuard(*Lifted, Chosen, std::get<Blueprint>(Drawn).Test);
  if (Trace)
    return {Outcome::Rewritten};

  uint64_t SizeBefore = F.getInstructionCount();
  Function &LastBefore = F.getParent()->getFunctionList().back();
  emit(std::get<Blueprint>(Drawn), Lifted->Origins,
       {Analyses.DT, Analyses.LI, Analyses.SE}, {MayPileUp, Options.CountRuns});
  AM.invalidate(F, PreservedAnalyses::none());
  Changed = true;
  chargeGrowth(SizeBefore, LastBefore);
  return {Outcome::Rewritten};
}

static auto getDefinedAfter(Function &Last) {
  return make_filter_range(
      make_range(std::next(Last.getIterator()), Last.getParent()->end()),
      [](Function &New) { return !New.isDeclaration(); });
}

/// Pays for the time that LLVM will spend on what was just emitted, be it in
/// new functions.
void Driver::chargeGrowth(uint64_t SizeBefore, Function &LastBefore) {
  if (Options.Force || !Parts.empty())
    return;
  uint64_t LoopsBefore = Growth.getChanged(), Size = F.getInstructionCount();
  for (Function &New : getDefinedAfter(LastBefore)) {
    Size += New.getInstructionCount();
    GrowthBudget::record(
        F, LoopInfo(DominatorTree(New)).getLoopsInPreorder().size());
  }
  Growth = GrowthBudget(AM.getResult<LoopAnalysis>(F));
  uint64_t Charge =
      (Growth.getChanged() - LoopsBefore) * limits::OperationsPerNewLoop +
      (Size - std::min(Size, SizeBefore)) * limits::OperationsPerNewInstruction;
  OperationsLeft -= std::min(OperationsLeft, Charge);
}

Outcome Driver::attempt(const Region &R, bool OnlyLift) {
  if (OperationsLeft == 0 || (Growth.isSpent() && !Options.Force))
    return {Outcome::NotLifted, Miss{Reason::FunctionTooLarge}};
  IslContext Isl(std::min(OperationsLeft, limits::OperationsPerNest));
  Outcome Result = rewrite(R, Isl, OnlyLift);
  OperationsLeft -= std::min(OperationsLeft,
                             Result.Charge.value_or(Isl.getOperationsSpent()));
  return Result;
}

/// Whether the loop was fused with some that follow it.
bool Driver::tryNeighbours(BasicBlock *Header) {
  if (!Options.Allowed.contains(Step::Fuse) ||
      !Options.Goal.intersects({Step::Fuse, Step::Reverse}) ||
      Unfused.contains(Header) || Screen.isCrowded(getLoop(Header)))
    return false;
  for (unsigned Most = limits::Neighbours; Most > 1;) {
    Region R = gather(getLoop(Header), Most);
    bool IsLong =
        any_of(R.Loops, [&](const Loop *L) { return Screen.mayBeLong(*L); });
    if (!IsLong || !R.sharesData())
      return false;
    // Most long rows that cannot be lifted fail at their second loop already.
    if (Most == limits::Neighbours && R.Loops.size() > 3 &&
        attempt(gather(getLoop(Header), 2), /*OnlyLift=*/true).Kind ==
            Outcome::NotLifted) {
      Most = 2;
      continue;
    }
    Outcome Result = attempt(R);
    if (Result.Kind == Outcome::Rewritten)
      return true;
    if (Result.Kind == Outcome::LeftAlone && Result.Leading == 0) {
      // The last loop may yet fuse with one that was out of reach.
      for (const Loop *L : drop_end(R.Loops))
        Unfused.insert(L->getHeader());
      if (Result.Missed)
        Remarks.addMissedFusion(R.Loops, *Result.Missed);
      return false;
    }
    if (R.Loops.size() == 2 && Result.Missed)
      Remarks.addMissedFusion(R.Loops, *Result.Missed);
    Most = Result.Kind == Outcome::LeftAlone ? Result.Leading
                                             : (R.Loops.size() + 1) / 2;
  }
  return false;
}

/// \p Outer is why the loop around this one was not lifted.
void Driver::visit(BasicBlock *Header, const Refusal *Outer) {
  if (Done.contains(Header) || hasMark(getLoop(Header), OriginalMark) ||
      (Options.Goal == StepSet::all() && hasMark(getLoop(Header), FastMark)))
    return;
  Outcome Result{Outcome::NotLifted};
  if (std::optional<Refusal> Refused = Screen.checkLegality(getLoop(Header)))
    Result.Missed = Miss{*Refused};
  else if (tryNeighbours(Header))
    return;
  else if (std::optional<Reason> Why = Screen.checkGain(getLoop(Header));
           Why && !Trace)
    Result = {Outcome::LeftAlone, Miss{*Why}};
  else
    Result = attempt(Region(getLoop(Header)));
  if (!Result.Missed)
    return;

  // Inside a nest that has its verdict, only a new cause in a nest is news.
  Loop &L = getLoop(Header);
  const Refusal &Cause = Result.Missed->Cause;
  if (!Outer || (!L.isInnermost() &&
                 (Outer->Why != Cause.Why || Outer->Where != Cause.Where)))
    Remarks.addMissed(L, *Result.Missed);
  if (Result.Kind == Outcome::NotLifted)
    visitAll(L.getSubLoops(), &Cause);
}

void Driver::visitAll(ArrayRef<Loop *> Loops, const Refusal *Outer) {
  for (BasicBlock *Header : map_to_vector(Loops, std::mem_fn(&Loop::getHeader)))
    visit(Header, Outer);
}

static bool tidyFastLoops(Function &F, FunctionAnalysisManager &AM) {
  bool Changed = false;
  LoopInfo &LI = AM.getResult<LoopAnalysis>(F);
  for (Loop *L : LI.getLoopsInPreorder())
    if (L->isInnermost() && hasMark(*L, FastMark))
      Changed |= mergeUpdates(*L, AM.getResult<DominatorTreeAnalysis>(F), LI,
                              AM.getResult<ScalarEvolutionAnalysis>(F),
                              AM.getResult<AAManager>(F));
  return Changed;
}

bool Driver::run(bool AfterLLVM) {
  if (!AfterLLVM)
    Screen.expectForwarding();
  // A rehearsal runs the later passes on one function only.
  MayPileUp =
      !isReportOnly() &&
      mayPileUp(F, AM,
                hasTwin(F) || (runsBeforeLink() && goesToLink(*F.getParent())));
  LoopInfo &LI = AM.getResult<LoopAnalysis>(F);
  PreservedAnalyses Unaffected = PreservedAnalyses::all();
  {
    PlainInductions Plain(LI, AM.getResult<DominatorTreeAnalysis>(F));
    if (!Plain.empty())
      Unaffected.abandon<ScalarEvolutionAnalysis>();
    AM.invalidate(F, Unaffected);
    // LoopInfo lists the outermost loops, unlike inner ones, backwards.
    visitAll(to_vector(reverse(LI)), nullptr);
  }
  AM.invalidate(F, Unaffected);
  // A new function has its turn later, and is tidied then.
  if (!Trace)
    Changed |= tidyFastLoops(F, AM);
  if (Changed) {
    EliminateUnreachableBlocks(F);
    keepStoresBeforeJumps(F);
  }
  if (!Trace)
    Remarks.emit();
  return Changed;
}

FusionVerdict Driver::fuseParts(const FusionTrial &Asked) {
  LoopInfo &LI = AM.getResult<LoopAnalysis>(F);
  DominatorTree &DT = AM.getResult<DominatorTreeAnalysis>(F);
  PlainInductions Plain(LI, DT);
  Region R(getLoop(Asked.Open));
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F)) {
    if (Block == Asked.Open || !DT.dominates(Asked.Open, Block) ||
        DT.properlyDominates(Asked.Close, Block) || isDeadEnd(*Block))
      continue;
    R.Blocks.insert(Block);
    for (Instruction &I : *Block)
      if (std::optional<Refusal> Refused = screen(I))
        return {0, Refused};
    if (!LI.isLoopHeader(Block) || !getLoop(Block).isOutermost())
      continue;
    Loop &L = *R.Loops.emplace_back(&getLoop(Block));
    if (hasMark(L, FastMark))
      return {0, Refusal(Reason::AlreadyOptimized)};
    if (Screen.isCrowded(L))
      return {};
    if (std::optional<Refusal> Refused = Screen.checkLegality(L))
      return {0, Refused};
  }
  if (none_of(R.Loops, [&](const Loop *L) { return Screen.mayBeLong(*L); }) ||
      !R.sharesData())
    return {};

  Parts = Asked.Parts;
  MayPileUp = Asked.MayPileUp;
  OperationsLeft = Asked.OperationsLeft;
  Function &LastBefore = F.getParent()->getFunctionList().back();
  Outcome Result = attempt(R);
  Asked.OperationsLeft = OperationsLeft;
  tidyFastLoops(F, AM);
  // Here LLVM's passes would have their turn first.
  for (Function &New : getDefinedAfter(LastBefore))
    if (tidyFastLoops(New, AM))
      AM.invalidate(New, PreservedAnalyses::none());
  if (Result.Kind == Outcome::Rewritten)
    return {unsigned(Parts.size()), std::nullopt, Conditions};
  return {Result.Leading,
          Result.Missed ? std::optional(Result.Missed->Cause) : std::nullopt};
}

FusionVerdict weft::fuseParts(const FusionTrial &Trial,
                              FunctionAnalysisManager &AM,
                              const NestOptions &Options) {
  return Driver(Trial.F, AM, CallFusePassName, Options, nullptr)
      .fuseParts(Trial);
}

PreservedAnalyses NestPass::run(Function &F, FunctionAnalysisManager &AM) {
  // On a GPU the loops that matter are the threads, which Weft does not see.
  // A coroutine cannot be split once it allocates on the stack, as panels do.
  if (F.hasOptNone() || F.size() < 2 || F.isPresplitCoroutine() ||
      AM.getResult<LoopAnalysis>(F).empty() ||
      AM.getResult<TargetIRAnalysis>(F).hasBranchDivergence(&F))
    return PreservedAnalyses::all();
  return Driver(F, AM, Name, Options, Trace).run(Text == PipelineText)
             ? PreservedAnalyses::none()
             : PreservedAnalyses::all();
}
