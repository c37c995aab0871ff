//===- UnrollPlan.cpp - Whether and how far to unroll ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "FoldEstimate.h"
#include "VectorOutlook.h"
#include "weft/Scalar/EarlyRounding.h"
#include "weft/Scalar/Unroll.h"
#include "weft/Support/LoopMarks.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace weft;

using Shape = UnrollPlan::Shape;

/// Straight code of this size is worth having just to be rid of the loop.
constexpr uint64_t SmallNest = 200;

/// What may be left where much folds. More would overflow the cache of decoded
/// instructions once it is vectorized.
constexpr uint64_t LargeNest = 1'200;

/// How many times less work counts as "much folds", and how many it takes to
/// beat a loop that would have been vectorized.
constexpr uint64_t FoldGain = 2;
constexpr uint64_t FoldGainOverVectors = 8;

/// In a partially unrolled body of this size, or with this many copies, the
/// counter and the branch no longer matter.
constexpr uint64_t PartialBody = 64;
constexpr unsigned MaxPartialCount = 8;

/// A remainder pays only if the unrolled loop can run this many times.
constexpr unsigned MinUnrolledTrips = 2;

bool weft::hasUnrollRequest(const Loop &L) {
  return hasUnrollTransformation(&L) == TM_ForcedByUser;
}

static bool hasCall(const Loop &L, function_ref<bool(const CallBase &)> Is) {
  return any_of(L.blocks(), [&](const BasicBlock *Block) {
    return any_of(*Block, [&](const Instruction &I) {
      return isa<CallBase>(I) && Is(cast<CallBase>(I));
    });
  });
}

static UnrollPlan planCount(const Loop &L, unsigned Count, LoopCopier &Copier) {
  ScalarEvolution &SE = Copier.SE;
  uint64_t Size = Copier.getSize(L);
  if (unsigned Most = SE.getSmallConstantMaxTripCount(&L);
      Most && Most <= Count)
    return {Shape::Full, Most, Size * Most};
  if (Copier.checkCounted(L))
    return {Shape::WithExits, Count, Size * Count};
  if (SE.getSmallConstantTripCount(&L) ||
      SE.getSmallConstantTripMultiple(&L) % Count == 0)
    return {Shape::Partial, Count, Size * Count};
  return {Shape::WithRemainder, Count, Size * Count + Size};
}

/// The largest power of two that keeps the body small, or one.
static unsigned choosePartialCount(const Loop &L, LoopCopier &Copier) {
  uint64_t Count =
      std::min<uint64_t>(MaxPartialCount, PartialBody / Copier.getSize(L));
  if (unsigned Most = Copier.SE.getSmallConstantMaxTripCount(&L))
    Count = std::min<uint64_t>(Count, Most / MinUnrolledTrips);
  return std::max<uint64_t>(bit_floor(Count), 1);
}

static OrRefusal<UnrollPlan> planPragma(const Loop &L, LoopCopier &Copier) {
  if (int Count = getIntLoopAttribute(&L, "llvm.loop.unroll.count"); Count > 1)
    return planCount(L, Count, Copier);
  bool MustBeFull = getBooleanLoopAttribute(&L, "llvm.loop.unroll.full");
  unsigned All = MustBeFull ? Copier.SE.getSmallConstantMaxTripCount(&L)
                            : getFullUnrollCount(L, Copier.SE);
  if (All && Copier.canGrow(All * Copier.getSize(L), /*Requested=*/true))
    return planCount(L, All, Copier);
  if (MustBeFull)
    return Refusal(getFullUnrollCount(L, Copier.SE)
                       ? Reason::TooManyCopies
                       : Reason::TripCountNotConstant);
  return planCount(L, std::max(choosePartialCount(L, Copier), 2U), Copier);
}

/// The factor by which the work must shrink. Scalar copies have to beat vector
/// code, unless they let the enclosing loop be vectorized instead.
static uint64_t getNeededGain(const Loop &Nest, ScalarEvolution &SE) {
  const Loop *Parent = Nest.getParentLoop();
  if (Parent && Parent->getSubLoops().size() == 1 &&
      isLikelyToVectorize(*Parent, SE) && isWalkedDenselyByParent(Nest, SE))
    return FoldGain;
  bool WouldVectorize = any_of(Nest.getLoopsInPreorder(), [&](const Loop *L) {
    return L->isInnermost() && isLikelyToVectorize(*L, SE);
  });
  return WouldVectorize ? FoldGainOverVectors : FoldGain;
}

static bool shouldUnrollFully(const Loop &Nest, const FoldEstimate &Estimate,
                              LoopCopier &Copier,
                              const UnrollOptions &Options) {
  if (Estimate.Left > LargeNest || (Options.InPipeline && !Estimate.Table))
    return false;
  if (Options.Force)
    return true;
  if (Options.InPipeline)
    return Estimate.Left * getNeededGain(Nest, Copier.SE) <= Estimate.Work;
  return Estimate.Left <= SmallNest ||
         Estimate.Left * FoldGain <= Estimate.Work;
}

static OrRefusal<UnrollPlan> planFullNest(Loop &Nest, LoopCopier &Copier,
                                          const UnrollOptions &Options) {
  std::optional<FoldEstimate> Estimate = estimateFolding(Nest, Copier);
  if (!Estimate || !shouldUnrollFully(Nest, *Estimate, Copier, Options))
    return Refusal(Reason::NoUnrollGain);
  for (const Loop *L : Nest.getLoopsInPreorder())
    if (std::optional<Refusal> Refused = checkPragmas(*L))
      return *Refused;
  if (Copier.shouldStaySmall(Nest) &&
      (Options.InPipeline || Estimate->Left > Copier.getSize(Nest)))
    return Refusal(Reason::OptimizingForSize);
  if (std::optional<Refusal> Refused =
          checkEarlyRounding(Nest, Estimate->Constants, Copier.LI, Copier.DT))
    return *Refused;
  if (Options.InPipeline) {
    SmallVector<Loop *, 4> Changing = Nest.getLoopsInPreorder();
    if (Loop *Parent = Nest.getParentLoop())
      Changing.push_back(Parent);
    for (const Loop *L : Changing)
      if (std::optional<Refusal> Refused = Copier.Delicate.check(*L))
        return *Refused;
  }
  return UnrollPlan{Shape::FullNest, getFullUnrollCount(Nest, Copier.SE),
                    Estimate->Left, Estimate->Table};
}

static OrRefusal<UnrollPlan> planInPipeline(Loop &Nest, LoopCopier &Copier,
                                            const UnrollOptions &Options) {
  auto IsSettled = [](const Loop *L) {
    // LLVM's own unroller obeys requests, after the vectorizer.
    return hasMark(*L, OriginalMark) || hasMark(*L, VectorizedMark) ||
           hasUnrollRequest(*L);
  };
  // Assembly may define a label, and so build only as long as nobody copies it.
  auto IsAssembly = [](const CallBase &Call) { return Call.isInlineAsm(); };
  if (!isReadingTable(Nest) || !getFullUnrollCount(Nest, Copier.SE) ||
      any_of(Nest.getLoopsInPreorder(), IsSettled) ||
      hasCall(Nest, IsAssembly) || Copier.checkCopyable(Nest))
    return Refusal(Reason::NoUnrollGain);
  OrRefusal<UnrollPlan> Plan = planFullNest(Nest, Copier, Options);
  if (Plan && Copier.hasChangedEnough() && !Options.Force)
    return Refusal(Reason::FunctionTooLarge);
  return Plan;
}

static OrRefusal<UnrollPlan> planByCost(Loop &L, LoopCopier &Copier,
                                        const UnrollOptions &Options) {
  if (std::optional<Refusal> Refused = checkPragmas(L))
    return *Refused;
  OrRefusal<UnrollPlan> Full = planFullNest(L, Copier, Options);
  if (Full || !L.isInnermost() || Full.getRefusal().Why != Reason::NoUnrollGain)
    return Full;
  if (Copier.shouldStaySmall(L))
    return Refusal(Reason::OptimizingForSize);
  unsigned Count = choosePartialCount(L, Copier);
  if (Options.Force)
    return planCount(L, std::max(Count, 2U), Copier);
  if (std::optional<Refusal> Refused = Copier.checkCounted(L))
    return *Refused;
  if (Count == 1 || hasCall(L, [](const CallBase &Call) {
        return !isa<IntrinsicInst>(Call) || isa<MemIntrinsic>(Call);
      }))
    return Refusal(Reason::NoUnrollGain);
  return planCount(L, Count, Copier);
}

static OrRefusal<UnrollPlan> planAlone(Loop &L, LoopCopier &Copier,
                                       const UnrollOptions &Options) {
  if (hasUnrollTransformation(&L) & TM_Disable)
    return Refusal(Reason::UnrollingDisabled);
  if (std::optional<Refusal> Refused = Copier.checkCopyable(L))
    return *Refused;
  if (hasUnrollRequest(L))
    return planPragma(L, Copier);
  if (!Options.Count)
    return planByCost(L, Copier, Options);
  return planCount(L, Options.Count, Copier);
}

OrRefusal<UnrollPlan> weft::planUnroll(Loop &L, LoopCopier &Copier,
                                       const UnrollOptions &Options) {
  OrRefusal<UnrollPlan> Plan = Options.InPipeline
                                   ? planInPipeline(L, Copier, Options)
                                   : planAlone(L, Copier, Options);
  if (Plan && !Copier.canGrow(Plan->Size, Options.Count || hasUnrollRequest(L)))
    return Refusal(Reason::TooManyCopies);
  return Plan;
}
