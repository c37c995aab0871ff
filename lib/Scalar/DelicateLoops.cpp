//===- DelicateLoops.cpp - Loops whose rounding hangs on LLVM -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
///     *s = 0.1;
///     out[i] = i;
///     r[i] = *s * 10 - 1;
///
/// If LLVM learns that `out` is not `s`, from Weft's guard or from that of its
/// vectorizer, it forwards the constant and folds the multiply-add. It also
/// folds `t + i * 0.1` if a short loop becomes simple enough to be unrolled
/// fully.
///
//===----------------------------------------------------------------------===//

#include "weft/Scalar/DelicateLoops.h"
#include "LateConstants.h"
#include "weft/Scalar/EarlyRounding.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/ValueMap.h"

using namespace llvm;
using namespace weft;

/// Whether \p Call has only literals for operands but for \p V, which a branch
/// may make one. The vectorizer turns the branch into a select, and LLVM may
/// then fold the call for one side of that.
static bool foldsOnOneSide(const CallBase &Call, const Value &V,
                           const LoopInfo &LI) {
  const auto *Phi = dyn_cast<PHINode>(&V);
  return Phi && !LI.isLoopHeader(Phi->getParent()) &&
         any_of(Phi->operands(), IsaPred<ConstantData>) &&
         all_of(Call.args(), [&](const Value *Other) {
           return Other == Phi || isa<Constant>(Other);
         });
}

struct DelicateLoops::Findings {
  /// The blocks through which a new constant may reach something that LLVM
  /// folds to other bits than the machine computes.
  ValueMap<const Value *, Refusal> Trails;
  std::optional<Refusal> ThroughMemory;
};

struct DelicateLoops::Analysis : AnalysisInfoMixin<Analysis> {
  /// Null if there are none.
  using Result = std::shared_ptr<Findings>;
  static Result run(Function &F, FunctionAnalysisManager &AM);

  static inline AnalysisKey Key;
};

DelicateLoops::Analysis::Result
DelicateLoops::Analysis::run(Function &F, FunctionAnalysisManager &AM) {
  std::optional<LateConstants> Late;
  Result Found;
  for (Instruction &I : instructions(F)) {
    auto MayBeConstant = [&](Value *V) {
      if (!Late)
        Late.emplace(F, AM);
      const auto &Call = cast<CallBase>(I);
      return foldsOnOneSide(Call, *V, AM.getResult<LoopAnalysis>(F)) ||
             (Call.getIntrinsicID() == Intrinsic::fmuladd
                  ? Late->mayBeInexactFactor(V)
                  : Late->contains(V));
    };
    if (!mayRoundEarly(I, MayBeConstant))
      continue;
    if (!Found)
      Found = std::make_shared<Findings>();
    Refusal Refused = refuseEarlyRounding(cast<CallBase>(I));
    for (const Instruction *Part : Late->takeTrail(I)) {
      Found->Trails.insert({Part->getParent(), Refused});
      if (!Found->ThroughMemory && isa<StoreInst, MemIntrinsic>(Part))
        Found->ThroughMemory = Refused;
    }
  }
  return Found;
}

void DelicateLoops::registerAnalysis(FunctionAnalysisManager &AM) {
  AM.registerPass([] { return Analysis(); });
}

DelicateLoops::DelicateLoops(Function &F, FunctionAnalysisManager &AM)
    : TTI(AM.getResult<TargetIRAnalysis>(F)), Found(AM.getResult<Analysis>(F)) {
}

/// Refuses \p L if it computes "sum += a * b" on a target that vectorizes
/// ordered sums, such as AArch64. The vector loop rounds each product and the
/// scalar loop does not, so the result depends on which iterations the
/// vectorizer gets.
static std::optional<Refusal> checkFusedSum(const Loop &L,
                                            const TargetTransformInfo &TTI) {
  if (!TTI.enableOrderedReductions())
    return std::nullopt;
  // The sum is in a register, or in a cell that a rewrite may promote to one.
  auto IsRunningSum = [&](const Value *V) {
    if (const auto *Load = dyn_cast<LoadInst>(V))
      return L.contains(Load) && L.isLoopInvariant(Load->getPointerOperand());
    return isa<PHINode>(V) && cast<PHINode>(V)->getParent() == L.getHeader();
  };
  for (const BasicBlock *Block : L.blocks())
    for (const Instruction &I : *Block)
      if (const auto *Next = dyn_cast<IntrinsicInst>(&I);
          Next && Next->getIntrinsicID() == Intrinsic::fmuladd &&
          !Next->hasAllowReassoc() && IsRunningSum(Next->getArgOperand(2)))
        return Refusal(Reason::FusedSumRounding, {}, Next->getDebugLoc());
  return std::nullopt;
}

std::optional<Refusal> DelicateLoops::check(const Loop &L) const {
  if (Found)
    for (const BasicBlock *Block : L.blocks())
      if (auto Trail = Found->Trails.find(Block); Trail != Found->Trails.end())
        return Trail->second;
  return checkFusedSum(L, TTI);
}

std::optional<Refusal> DelicateLoops::checkStores() const {
  return Found ? Found->ThroughMemory : std::nullopt;
}
