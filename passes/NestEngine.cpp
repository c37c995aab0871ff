//===- NestEngine.cpp - One attempt at one nest ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NestEngine.h"
#include "PassTable.h"
#include "PlanText.h"
#include "weft/Lift/Lift.h"
#include "weft/Model/Text.h"
#include "weft/Support/Rewrites.h"
#include "weft/Transform/MapToDestination.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace weft;

NestEngine::NestEngine(Function &F, FunctionAnalysisManager &AM,
                       const NestOptions &Options, Verdicts &Remarks,
                       raw_ostream *Trace)
    : F(F), AM(AM), Options(Options), Remarks(Remarks), Trace(Trace),
      Target(describeProcessor(F, AM.getResult<TargetIRAnalysis>(F)), Options),
      Growth(AM.getResult<LoopAnalysis>(F)) {}

/// How many of the first loops of \p R, or of the parts, fuse in \p Checked;
/// see Outcome::Leading.
unsigned NestEngine::countLeading(const LiftedNest &Lifted,
                                  const CheckedSchedule &Checked,
                                  const Region &R) {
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

Outcome NestEngine::rewrite(const Region &R, IslContext &Isl, bool OnlyLift) {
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
  Added.clear();
  for (Function &New :
       make_range(std::next(LastBefore.getIterator()), F.getParent()->end()))
    if (!New.isDeclaration())
      Added.push_back(&New);
  chargeGrowth(SizeBefore);
  return {Outcome::Rewritten};
}

/// Pays for the time that LLVM will spend on what was just emitted, be it in
/// new functions.
void NestEngine::chargeGrowth(uint64_t SizeBefore) {
  if (Options.Force || !Parts.empty())
    return;
  uint64_t LoopsBefore = Growth.getChanged(), Size = F.getInstructionCount();
  for (Function *New : Added) {
    Size += New->getInstructionCount();
    GrowthBudget::record(
        F, LoopInfo(DominatorTree(*New)).getLoopsInPreorder().size());
  }
  Growth = GrowthBudget(AM.getResult<LoopAnalysis>(F));
  uint64_t Charge =
      (Growth.getChanged() - LoopsBefore) * limits::OperationsPerNewLoop +
      (Size - std::min(Size, SizeBefore)) * limits::OperationsPerNewInstruction;
  OperationsLeft -= std::min(OperationsLeft, Charge);
}

Outcome NestEngine::attempt(const Region &R, bool OnlyLift) {
  if (OperationsLeft == 0 || (Growth.isSpent() && !Options.Force))
    return {Outcome::NotLifted, Miss{Reason::FunctionTooLarge}};
  IslContext Isl(std::min(OperationsLeft, limits::OperationsPerNest));
  Outcome Result = rewrite(R, Isl, OnlyLift);
  OperationsLeft -= std::min(OperationsLeft,
                             Result.Charge.value_or(Isl.getOperationsSpent()));
  return Result;
}
