//===- LICM.cpp - Loop-invariant code motion ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The order of the steps, each of which states its conditions in its own file:
///  1. give every loop a preheader and dedicated exits;
///  2. sink, hoist and promote, inner loops first;
///  3. unswitch small innermost loops, and repeat 1 and 2 on their nests;
///  4. version innermost loops, and repeat 2 on the fast versions.
///
/// In the pipeline, -O3 has done all but the last.
//
//===----------------------------------------------------------------------===//

#include "weft/Scalar/LICM.h"
#include "Report.h"
#include "Shape.h"
#include "Version.h"
#include "weft/Scalar/DelicateLoops.h"
#include "weft/Support/ColdLoops.h"
#include "weft/Support/DebugScopes.h"
#include "weft/Support/Funclets.h"
#include "weft/Support/GrowthBudget.h"
#include "weft/Support/LoopMarks.h"
#include "weft/Support/Rewrites.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace weft;
using namespace weft::licm;

/// Each round may double a loop.
constexpr unsigned UnswitchRounds = 2;

namespace {

class Driver {
public:
  Driver(Function &F, FunctionAnalysisManager &AM, const LICMOptions &Options)
      : F(F), Options(Options),
        C{AM.getResult<DominatorTreeAnalysis>(F),
          AM.getResult<LoopAnalysis>(F),
          AM.getResult<AAManager>(F),
          AM.getResult<AssumptionAnalysis>(F),
          AM.getResult<TargetLibraryAnalysis>(F),
          AM.getResult<OptimizationRemarkEmitterAnalysis>(F),
          F.getDataLayout()},
        Delicate(F, AM), Cold(F, AM) {}

  LICMChange run();

private:
  bool canGrow(const Loop &L) const;
  SmallVector<Loop *, 8> getGrowable(ArrayRef<Loop *> Loops) const;
  void note(LICMChange Kind) { Change = std::max(Change, Kind); }
  void moveOutOf(Loop &L);
  void optimize(ArrayRef<Loop *> Preorder);
  void unswitchLoops();
  void versionLoops();

  Function &F;
  const LICMOptions &Options;
  Context C;
  LICMChange Change = LICMChange::Nothing;
  DelicateLoops Delicate;
  ColdLoops Cold;
};

} // namespace

bool Driver::canGrow(const Loop &L) const {
  if (!L.isInnermost() || Cold.contains(L) ||
      F.hasFnAttribute(Attribute::StrictFP) || Delicate.check(L) ||
      (!Options.Pipeline && Delicate.checkStores()) || hasUserPragma(L) ||
      hasDisableLICMTransformsHint(&L) || hasMark(L, VersionedMark) ||
      hasMark(L, VectorizedMark))
    return false;
  for (const Loop *Around = &L; Around; Around = Around->getParentLoop())
    if (hasMark(*Around, OriginalMark) || hasMark(*Around, FastMark))
      return false;
  return true;
}

SmallVector<Loop *, 8> Driver::getGrowable(ArrayRef<Loop *> Loops) const {
  SmallVector<Loop *, 8> Growable;
  copy_if(Loops, std::back_inserter(Growable),
          [&](Loop *L) { return canGrow(*L); });
  return Growable;
}

void Driver::moveOutOf(Loop &L) {
  if (!L.getLoopPreheader() || hasDisableLICMTransformsHint(&L))
    return;
  bool Moved = sink(L, C);
  Moved |= hoist(L, C);
  if (promote(L, C)) {
    // What only fed a store can now follow it.
    sink(L, C);
    hoist(L, C);
    Moved = true;
  }
  if (Moved)
    note(LICMChange::Instructions);
}

void Driver::optimize(ArrayRef<Loop *> Preorder) {
  for (Loop *L : Preorder)
    if (insertPreheader(*L, C)) {
      reportLoop(*L, "preheader", "inserted a preheader for the loop", C);
      note(LICMChange::ControlFlow);
    }
  for (Loop *L : reverse(Preorder))
    if (insertDedicatedExits(*L, C)) {
      reportLoop(*L, "exits", "gave the loop exit blocks of its own", C);
      note(LICMChange::ControlFlow);
    }
  for (Loop *L : reverse(Preorder))
    moveOutOf(*L);
}

void Driver::unswitchLoops() {
  SmallVector<Loop *, 4> Loops = C.LI.getLoopsInPreorder();
  for (unsigned Round = 0; Round != UnswitchRounds; ++Round) {
    SmallVector<WeakVH, 4> Touched =
        unswitch(getGrowable(Loops), Options.Force, C);
    if (Touched.empty())
      return;
    note(LICMChange::ControlFlow);
    SmallSetVector<Loop *, 4> Nests;
    for (Value *Block : Touched)
      if (Loop *L = Block ? C.LI.getLoopFor(cast<BasicBlock>(Block)) : nullptr)
        Nests.insert(L->getOutermostLoop());
    Loops.clear();
    for (Loop *Nest : Nests)
      append_range(Loops, Nest->getLoopsInPreorder());
    optimize(Loops);
  }
}

void Driver::versionLoops() {
  GrowthBudget Growth(C.LI);
  // What a private instance infers cannot sway the passes that follow when
  // nothing is changed here. It lasts until something is.
  std::optional<ScalarEvolution> SE;
  for (Loop *L : getGrowable(C.LI.getLoopsInPreorder())) {
    if (!isVersionCandidate(*L, Options))
      continue;
    if (!SE)
      SE.emplace(F, C.TLI, C.AC, C.DT, C.LI);
    std::optional<VersionPlan> Plan = planVersion(*L, *SE, Options, C);
    if (Plan && Growth.isSpent() && !Options.Force) {
      reportNotVersioned(*L, Reason::FunctionTooLarge, C);
    } else if (Plan && mayRewrite(LICMPassName, F, L->getStartLoc())) {
      Loop &Fast = emitVersion(*L, *Plan, *SE, C);
      SE.reset();
      moveOutOf(Fast);
      giveOwnScopes(Fast.getBlocks());
      Growth.spend(2);
      note(LICMChange::ControlFlow);
    }
  }
}

LICMChange Driver::run() {
  if (!Options.Pipeline && mayRewrite(LICMPassName, F, {})) {
    optimize(C.LI.getLoopsInPreorder());
    if (Options.Unswitch)
      unswitchLoops();
  }
  if (Options.Version)
    versionLoops();
  if (!Options.Pipeline && C.Remarks.allowExtraAnalysis(LICMPassName))
    for (Loop *L : C.LI.getLoopsInPreorder())
      if (L->getLoopPreheader() && !hasMark(*L, OriginalMark) &&
          !hasDisableLICMTransformsHint(L))
        reportLeftovers(*L, C);
  return Change;
}

LICMChange weft::moveInvariantCode(Function &F, FunctionAnalysisManager &AM,
                                   const LICMOptions &Options) {
  // A coroutine may change threads or lose its frame at an edge of a loop, and
  // code may not move between funclets.
  if (F.isPresplitCoroutine() || hasFunclets(F) ||
      AM.getResult<LoopAnalysis>(F).empty())
    return LICMChange::Nothing;
  return Driver(F, AM, Options).run();
}
