//===- NestPass.cpp - The passes over loop nests --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Decides which loops form a nest, and hands each to the engine. Neighbouring
/// loops are tried together, and split up unless they fuse. A loop that cannot
/// be lifted gives way to the loops inside it.
///
//===----------------------------------------------------------------------===//

#include "NestPass.h"
#include "NestEngine.h"
#include "NestScreen.h"
#include "PassTable.h"
#include "ReportOnly.h"
#include "Stage.h"
#include "Twins.h"
#include "Verdicts.h"
#include "weft/Emit/Updates.h"
#include "weft/Lift/PlainInductions.h"
#include "weft/Support/Limits.h"
#include "weft/Support/LongJumps.h"
#include "weft/Support/LoopMarks.h"
#include "weft/Support/Recursion.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace weft;

namespace {

/// Loops are named by their headers, which outlive the analyses.
class Driver {
public:
  Driver(Function &F, FunctionAnalysisManager &AM, const char *Name,
         const NestOptions &Options, raw_ostream *Trace)
      : F(F), AM(AM), Options(Options), Trace(Trace), Screen(F, AM, Options),
        Remarks(F, Name), Engine(F, AM, Options, Remarks, Trace) {}

  bool run(bool AfterLLVM);
  FusionVerdict fuseParts(const FusionTrial &Asked);

private:
  Loop &getLoop(BasicBlock *Header) {
    return *AM.getResult<LoopAnalysis>(F).getLoopFor(Header);
  }
  Region gather(Loop &First, unsigned Most);
  Outcome attempt(const Region &R);
  bool tryNeighbours(BasicBlock *Header);
  void visit(BasicBlock *Header, const Refusal *Outer);
  void visitAll(ArrayRef<Loop *> Loops, const Refusal *Outer);

  Function &F;
  FunctionAnalysisManager &AM;
  const NestOptions &Options;
  raw_ostream *Trace;
  NestScreen Screen;
  Verdicts Remarks;
  NestEngine Engine;
  SmallPtrSet<BasicBlock *, 8> Done;
  /// Loops that are known not to fuse with those that follow.
  SmallPtrSet<BasicBlock *, 8> Unfused;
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

/// Tries \p R, and takes its loops off the list if it is rewritten.
Outcome Driver::attempt(const Region &R) {
  auto Headers = map_to_vector(R.Loops, std::mem_fn(&Loop::getHeader));
  Outcome Result = Engine.attempt(R);
  if (Result.Kind == Outcome::Rewritten)
    Done.insert(Headers.begin(), Headers.end());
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
        Engine.attempt(gather(getLoop(Header), 2), /*OnlyLift=*/true).Kind ==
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
  Engine.MayPileUp =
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
  bool Changed = Engine.Changed;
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

  Engine.Parts = Asked.Parts;
  Engine.MayPileUp = Asked.MayPileUp;
  Engine.OperationsLeft = Asked.OperationsLeft;
  Outcome Result = Engine.attempt(R);
  Asked.OperationsLeft = Engine.OperationsLeft;
  tidyFastLoops(F, AM);
  // Here LLVM's passes would have their turn first.
  for (Function *New : Engine.Added)
    if (tidyFastLoops(*New, AM))
      AM.invalidate(*New, PreservedAnalyses::none());
  if (Result.Kind == Outcome::Rewritten)
    return {unsigned(Asked.Parts.size()), std::nullopt, Engine.Conditions};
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
