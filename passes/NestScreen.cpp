//===- NestScreen.cpp - Loops that are not worth a model ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NestScreen.h"
#include "LinkRounding.h"
#include "weft/Lift/Region.h"
#include "weft/Plan/Planner.h"
#include "weft/Support/FixedValues.h"
#include "weft/Support/Funclets.h"
#include "weft/Support/LoopMarks.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace weft;

/// Fewer elements fit in any last level of cache.
constexpr double LeastStreamed = 1 << 20;
/// Fewer iterations are not worth threads, whatever they compute.
constexpr double LeastThreaded = 1 << 10;

/// The dependences of more stores to one array take long to find.
constexpr unsigned MostStoresToOne = 7;

static size_t countInstructions(const Loop &L,
                                function_ref<bool(const Instruction &)> Test) {
  size_t Count = 0;
  for (const BasicBlock *Block : L.blocks())
    Count += count_if(*Block, Test);
  return Count;
}

/// Whether \p L computes floats or doubles in the 80-bit registers of the x87.
static bool hasExcessPrecision(const Loop &L, const TargetTransformInfo &TTI) {
  const BasicBlock *Header = L.getHeader();
  Type *Doubles =
      FixedVectorType::get(Type::getDoubleTy(Header->getContext()), 2);
  return Triple(Header->getModule()->getTargetTriple()).isX86() &&
         !TTI.isTypeLegal(Doubles) &&
         countInstructions(L, [](const Instruction &I) {
           return I.getType()->isFPOrFPVectorTy();
         });
}

/// Whether \p L computes with whole vectors. Shorter ones also come from
/// structs that are passed by value.
static bool computesWithVectors(const Loop &L) {
  constexpr unsigned LeastBits = 128;
  return countInstructions(L, [](const Instruction &I) {
    return isa<BinaryOperator, CallInst>(I) &&
           isa<FixedVectorType>(I.getType()) &&
           I.getType()->getPrimitiveSizeInBits().getFixedValue() >= LeastBits;
  });
}

NestScreen::NestScreen(Function &F, FunctionAnalysisManager &AM,
                       const NestOptions &Options)
    : F(F), AM(AM), Options(Options), Cold(F, AM), Delicate(F, AM),
      Deferred(explainDeferral(F, AM)) {}

std::optional<Refusal> NestScreen::checkLegality(Loop &L) const {
  if (Cold.contains(L))
    return Refusal(Reason::OptimizingForSize);
  if (F.hasFnAttribute(Attribute::StrictFP))
    return Refusal(Reason::StrictFloat);
  if (mayBeInFunclet(*L.getHeader(), AM))
    return Refusal(Reason::UnsupportedInstruction,
                   "the handling of an exception");
  ScalarEvolution &SE = AM.getResult<ScalarEvolutionAnalysis>(F);
  if (std::optional<Refusal> Refused = screen(L, SE))
    return Refused;
  if (!Options.Force && !Options.RoundTrip && !hasMark(L, FastMark) &&
      computesWithVectors(L))
    return Refusal(Reason::WrittenWithVectors);
  const TargetTransformInfo &TTI = AM.getResult<TargetIRAnalysis>(F);
  if (hasExcessPrecision(L, TTI))
    return Refusal(Reason::ExcessPrecision);
  for (const Loop *Inner : L.getLoopsInPreorder())
    if (std::optional<Refusal> Refused = Delicate.check(*Inner))
      return Refused;
  return Deferred;
}

bool NestScreen::isCrowded(const Loop &L) const {
  if (Options.Force || Options.RoundTrip || !L.isInnermost())
    return false;
  DenseMap<const Value *, unsigned> Stores;
  return countInstructions(L, [&](const Instruction &I) {
    const auto *Store = dyn_cast<StoreInst>(&I);
    return Store && ++Stores[getUnderlyingObject(Store->getPointerOperand())] >
                        MostStoresToOne;
  });
}

bool NestScreen::mayBeLong(const Loop &L) const {
  return Options.Force || countInstructions(L, IsaPred<MemIntrinsic>) ||
         getMostIterations(L, AM.getResult<ScalarEvolutionAnalysis>(F)) >=
             MinimumWork;
}

std::optional<Reason> NestScreen::checkGain(Loop &L) const {
  if (Options.Force || Options.RoundTrip || Options.TileSize)
    return std::nullopt;
  if (!mayBeLong(L))
    return Reason::TooFewIterations;
  ScalarEvolution &SE = AM.getResult<ScalarEvolutionAnalysis>(F);
  if (!L.isInnermost() || (Options.Allowed.contains(Step::Thread) &&
                           getMostIterations(L, SE) >= LeastThreaded))
    return std::nullopt;
  if (isCrowded(L))
    return Reason::SingleLoop;
  // A single loop gains only by parting a recurrence from other work, by being
  // cut where it feeds itself, or by streaming.
  size_t Recurrences = count_if(L.getHeader()->phis(), [&](PHINode &Phi) {
    return !SE.isSCEVable(Phi.getType()) ||
           !isa<SCEVAddRecExpr>(SE.getSCEV(&Phi));
  });
  SmallVector<const SCEV *> Stored, Loaded;
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : *Block)
      if (Value *Address = getLoadStorePointerOperand(&I))
        (isa<StoreInst>(I) ? Stored : Loaded).push_back(SE.getSCEV(Address));
  auto IsRead = [&](function_ref<bool(const SCEV *, const SCEV *)> Test) {
    return any_of(Stored, [&](const SCEV *Store) {
      return any_of(Loaded, [&](const SCEV *Load) {
        return SE.getPointerBase(Load) == SE.getPointerBase(Store) &&
               Test(Store, Load);
      });
    });
  };
  bool MayRecur = Recurrences != 0 ||
                  Options.Goal == StepSet{Step::Distribute} ||
                  IsRead(std::not_equal_to<>());
  if (Options.Goal.contains(Step::Distribute) &&
      ((MayRecur && Recurrences + Stored.size() >= 2) ||
       IsRead([&](const SCEV *Store, const SCEV *Load) {
         return SE.isLoopInvariant(Load, &L) && !SE.isLoopInvariant(Store, &L);
       })))
    return std::nullopt;
  // Bare copies and fills are everywhere in containers, and are seldom so
  // large.
  auto Computes = [&](const Instruction &I) {
    return isa<StoreInst>(I) && !isa<LoadInst>(I.getOperand(0)) &&
           !L.isLoopInvariant(I.getOperand(0));
  };
  if (Options.Goal.contains(Step::Stream) && L.isOutermost() &&
      countInstructions(L, Computes) && L.getNumBlocks() == 1 &&
      Recurrences == 0 && Stored.size() == 1 &&
      !IsRead([](auto, auto) { return true; }) &&
      getMostIterations(L, SE) >= LeastStreamed)
    return std::nullopt;
  return Reason::SingleLoop;
}
