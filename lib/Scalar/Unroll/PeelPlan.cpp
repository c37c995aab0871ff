//===- PeelPlan.cpp - Whether and how far to peel -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LoopEdges.h"
#include "VectorOutlook.h"
#include "weft/Scalar/EarlyRounding.h"
#include "weft/Scalar/Peel.h"
#include "weft/Support/LoopMarks.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace weft;

/// Iterations peeled at one end by cost: the edge of a nine-point stencil.
constexpr unsigned MaxEdge = 4;

/// The size of all copies of one loop that are made by cost.
constexpr uint64_t MaxPeeledSize = 600;

/// Tests analyzed in one loop; each may search the guards of the loop.
constexpr unsigned MaxTests = 32;

/// With fewer iterations, no vector loop would run.
constexpr unsigned MinVectorTrips = 16;

/// Everything in \p L that peeling could remove.
static PeelPlan findEdges(Loop &L, unsigned MaxCount, ScalarEvolution &SE) {
  PeelPlan Found;
  unsigned Analyzed = 0;
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : *Block)
      if (canBeEdgeTest(I, L) && ++Analyzed <= MaxTests)
        if (std::optional<EdgeTest> Test = matchEdgeTest(I, L, MaxCount, SE))
          Found.Tests.push_back(*Test);
  for (PHINode &Phi : L.getHeader()->phis())
    if (std::optional<WrapAround> Wrap = matchWrapAround(Phi, L, MaxCount, SE))
      Found.WrapArounds.push_back(*Wrap);
  return Found;
}

/// Sets the counts so that all that \p IsWanted goes away.
static void chooseCounts(PeelPlan &Plan, bool CanPeelLast,
                         function_ref<bool(const Instruction &)> IsWanted) {
  for (const EdgeTest &Test : Plan.Tests)
    if ((CanPeelLast || !Test.IsAtEnd) && IsWanted(*Test.Test)) {
      unsigned &Count = Test.IsAtEnd ? Plan.Last : Plan.First;
      Count = std::max(Count, Test.Count);
    }
  for (const WrapAround &Wrap : Plan.WrapArounds)
    if (IsWanted(*Wrap.Phi))
      Plan.First = std::max(Plan.First, Wrap.Count);
}

/// Whether \p L may run at least \p Trips iterations.
static bool canRun(const Loop &L, unsigned Trips, ScalarEvolution &SE) {
  unsigned Most = SE.getSmallConstantMaxTripCount(&L);
  return Most == 0 || Most >= Trips;
}

/// The tests whose usual result may be a constant.
static NewConstants getConstants(const PeelPlan &Plan) {
  NewConstants Made;
  for (const EdgeTest &Edge : Plan.Tests)
    if (isa<ICmpInst, SaturatingInst>(Edge.Test) ||
        any_of(Edge.Test->operands(), IsaPred<ConstantInt>))
      Made.InCopy.insert(Edge.Test);
  return Made;
}

/// What stops a peeling that the user has not asked for.
static std::optional<Refusal> checkChoice(const Loop &L, const PeelPlan &Plan,
                                          LoopCopier &Copier,
                                          const PeelOptions &Options) {
  if (std::optional<Refusal> Refused = checkPragmas(L))
    return Refused;
  if (Copier.shouldStaySmall(L))
    return Refusal(Reason::OptimizingForSize);
  uint64_t Size = (Plan.First + Plan.Last) * Copier.getSize(L);
  if ((Size > MaxPeeledSize && !Options.Force) ||
      !Copier.canGrow(Size, /*Requested=*/false))
    return Refusal(Reason::TooManyCopies);
  if (Options.InPipeline && Copier.hasChangedEnough() && !Options.Force)
    return Refusal(Reason::FunctionTooLarge);
  if (Options.InPipeline)
    if (std::optional<Refusal> Refused = Copier.Delicate.check(L))
      return Refused;
  // The next check may walk the whole function.
  uint64_t Steps = Copier.F.size();
  if (Steps > Copier.StepsLeft)
    return Refusal(Reason::FunctionTooLarge);
  Copier.StepsLeft -= Steps;
  return checkEarlyRounding(L, getConstants(Plan), Copier.LI, Copier.DT);
}

/// Rules out most loops without asking an analysis: the only phi of a plain
/// counted loop feeds its own increment.
static bool mayHaveEdges(const Loop &L) {
  const BasicBlock *Latch = L.getLoopLatch();
  for (const PHINode &Phi : L.getHeader()->phis())
    if (!is_contained(Phi.users(), Phi.getIncomingValueForBlock(Latch)))
      return true;
  return any_of(L.blocks(), [&](const BasicBlock *Block) {
    return any_of(*Block,
                  [&](const Instruction &I) { return canBeEdgeTest(I, L); });
  });
}

static OrRefusal<PeelPlan> planInPipeline(Loop &L, LoopCopier &Copier,
                                          const PeelOptions &Options) {
  ScalarEvolution &SE = Copier.SE;
  if (!L.getLoopLatch() || !mayHaveEdges(L) || hasMark(L, OriginalMark) ||
      hasMark(L, PeeledMark) || hasMark(L, VectorizedMark) ||
      (!Options.Force && !isLikelyToVectorize(L, SE)))
    return Refusal(Reason::NothingToPeel);
  PeelPlan Plan = findEdges(L, MaxEdge, SE);
  if (Plan.Tests.empty() && Plan.WrapArounds.empty())
    return Refusal(Reason::NothingToPeel);
  chooseCounts(Plan, !Copier.checkCounted(L), [&](const Instruction &I) {
    return Options.Force || isInVectorizersWay(I, L);
  });
  unsigned Peeled = Plan.First + Plan.Last;
  if (Peeled == 0 ||
      !canRun(L, Peeled + (Options.Force ? 1 : MinVectorTrips), SE) ||
      Copier.checkCopyable(L))
    return Refusal(Reason::NothingToPeel);
  if (std::optional<Refusal> Refused = checkChoice(L, Plan, Copier, Options))
    return *Refused;
  return Plan;
}

static OrRefusal<PeelPlan> planByCost(Loop &L, LoopCopier &Copier,
                                      const PeelOptions &Options) {
  if (hasMark(L, PeeledMark))
    return Refusal(Reason::AlreadyOptimized);
  PeelPlan Plan = findEdges(L, MaxEdge, Copier.SE);
  std::optional<Refusal> Uncounted = Copier.checkCounted(L);
  chooseCounts(Plan, !Uncounted, [](const Instruction &) { return true; });
  if (Plan.First + Plan.Last == 0 && Options.Force) {
    Plan.First = 1;
    Plan.Last = !Uncounted;
  }
  if (Plan.First + Plan.Last == 0)
    return Uncounted && any_of(Plan.Tests, std::mem_fn(&EdgeTest::IsAtEnd))
               ? *Uncounted
               : Refusal(Reason::NothingToPeel);
  if (!canRun(L, Plan.First + Plan.Last + 1, Copier.SE))
    return Refusal(Reason::TooFewIterations);
  if (std::optional<Refusal> Refused = checkChoice(L, Plan, Copier, Options))
    return *Refused;
  return Plan;
}

static OrRefusal<PeelPlan> planCounts(Loop &L, unsigned First, unsigned Last,
                                      LoopCopier &Copier) {
  if (hasUnrollTransformation(&L) == TM_SuppressedByUser)
    return Refusal(Reason::UnrollingDisabled);
  if (First + Last == 0)
    return Refusal(Reason::NothingToPeel);
  if (Last) {
    if (std::optional<Refusal> Refused = Copier.checkCounted(L))
      return *Refused;
    // This also makes sure that Last fits into the type of the trip count.
    if (!canRun(L, Last + 1, Copier.SE) ||
        !isUIntN(Copier.SE.getTypeSizeInBits(
                     Copier.SE.getBackedgeTakenCount(&L)->getType()),
                 Last))
      return Refusal(Reason::TooFewIterations);
  }
  if (!Copier.canGrow((First + Last) * Copier.getSize(L), /*Requested=*/true))
    return Refusal(Reason::TooManyCopies);
  PeelPlan Plan = findEdges(L, std::max(First, Last), Copier.SE);
  Plan.First = First;
  Plan.Last = Last;
  return Plan;
}

static OrRefusal<PeelPlan> planAlone(Loop &L, LoopCopier &Copier,
                                     const PeelOptions &Options) {
  if (std::optional<Refusal> Refused = Copier.checkCopyable(L))
    return *Refused;
  if (!L.isLoopSimplifyForm())
    return Refusal(Reason::ControlFlow);
  if (Options.First || Options.Last)
    return planCounts(L, Options.First.value_or(0), Options.Last.value_or(0),
                      Copier);
  return planByCost(L, Copier, Options);
}

OrRefusal<PeelPlan> weft::planPeel(Loop &L, LoopCopier &Copier,
                                   const PeelOptions &Options) {
  OrRefusal<PeelPlan> Planned = Options.InPipeline
                                    ? planInPipeline(L, Copier, Options)
                                    : planAlone(L, Copier, Options);
  if (!Planned)
    return Planned;
  PeelPlan &Plan = *Planned;
  erase_if(Plan.Tests, [&](const EdgeTest &Test) {
    unsigned Peeled = Test.IsAtEnd ? Plan.Last : Plan.First;
    return Peeled == 0 || Test.Count > Peeled;
  });
  erase_if(Plan.WrapArounds,
           [&](const WrapAround &Wrap) { return Wrap.Count > Plan.First; });
  return Planned;
}
