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
/// vectorizer, it forwards the constant and folds the multiply-add.
///
//===----------------------------------------------------------------------===//

#include "weft/Scalar/DelicateLoops.h"
#include "weft/Scalar/EarlyRounding.h"
#include "weft/Support/FixedValues.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include <map>

using namespace llvm;
using namespace weft;

/// A value that lies deeper behind an operand is taken to vary.
constexpr unsigned MaxDepth = 16;
/// The reloaded pointers on the way to a place.
constexpr unsigned MaxReloads = 3;
/// The stores to one place that are looked at.
constexpr size_t MaxStores = 64;

namespace {

/// Finds the values that become constant if stores are forwarded to loads.
class StoredConstants {
public:
  StoredConstants(Function &F, const LoopInfo &LI, const DominatorTree &DT);

  bool mayBecomeConstant(Value *V, unsigned Depth = 0);
  /// As above, unless the constant is zero, whose products are exact.
  bool mayBeInexactFactor(Value *V);
  /// \p I, and the instructions through which constants reach it.
  SmallSetVector<Value *, 8> getTrail(Instruction &I) const;

private:
  /// Pointers, each with a constant offset, that lead to some bytes.
  using Place = SmallVector<std::pair<const void *, int64_t>, 1>;
  Place getPlace(Value *Pointer, const Instruction &Access) const;
  SmallVector<Value *, 2> findWrites(LoadInst &Load, unsigned Depth);
  SmallVector<Value *, 2> findSources(Instruction &I, unsigned Depth);

  const LoopInfo &LI;
  const DominatorTree &DT;
  std::map<Place, SmallVector<Instruction *, 2>> Writes;
  /// Empty for a value that varies.
  DenseMap<Value *, SmallVector<Value *, 2>> Sources;
};

} // namespace

/// The offset of a fill or a copy, which covers many.
constexpr int64_t AnyOffset = INT64_MAX;

/// The load that \p Object is, or that each input of it is.
static LoadInst *getReload(Value *Object) {
  auto *Phi = dyn_cast<PHINode>(Object);
  if (Phi && Phi->getNumIncomingValues() &&
      all_of(Phi->incoming_values(), IsaPred<LoadInst>))
    Object = Phi->getIncomingValue(0);
  return dyn_cast<LoadInst>(Object);
}

/// Two loads of one pointer may turn out to be equal, and so may two indices
/// from there within one loop.
StoredConstants::Place
StoredConstants::getPlace(Value *Pointer, const Instruction &Access) const {
  for (Place Steps;;) {
    int64_t Offset = 0;
    Value *Base = GetPointerBaseWithConstantOffset(Pointer, Offset,
                                                   Access.getDataLayout());
    Value *Object = getUnderlyingObject(Base);
    LoadInst *Reload = getReload(Object);
    if (!Reload || Steps.size() == MaxReloads) {
      Steps.emplace_back(Base, Offset);
      return Steps;
    }
    const void *Index = LI.getLoopFor(Access.getParent());
    Steps.emplace_back(Base == Object ? nullptr : Index ? Index : Base, Offset);
    Pointer = Reload->getPointerOperand();
  }
}

StoredConstants::StoredConstants(Function &F, const LoopInfo &LI,
                                 const DominatorTree &DT)
    : LI(LI), DT(DT) {
  for (Instruction &I : instructions(F))
    if (auto *Store = dyn_cast<StoreInst>(&I)) {
      Writes[getPlace(Store->getPointerOperand(), I)].push_back(&I);
    } else if (auto *Bulk = dyn_cast<MemIntrinsic>(&I)) {
      Place Whole = getPlace(Bulk->getDest(), I);
      Whole.front().second = AnyOffset;
      Writes[Whole].push_back(&I);
    }
}

/// The value that \p Write stores, or the address that it copies from.
static Value *getWritten(Value *Write) {
  return cast<Instruction>(Write)->getOperand(isa<MemIntrinsic>(Write));
}

static bool isLiteral(const Value *V) {
  return isa<Constant>(V) && isFixed(*V, [](const PHINode &) { return false; });
}

SmallVector<Value *, 2> StoredConstants::findWrites(LoadInst &Load,
                                                    unsigned Depth) {
  const Loop *L = LI.getLoopFor(Load.getParent());
  SmallVector<Value *, 2> Found;
  bool VariesInLoop = false;
  Place From = getPlace(Load.getPointerOperand(), Load);
  bool IsReadOnce = !L || (From.front().first &&
                           !L->isLoopInvariant(Load.getPointerOperand()));
  for (int64_t Offset : {From.front().second, AnyOffset}) {
    From.front().second = Offset;
    auto Known = Writes.find(From);
    if (Known == Writes.end())
      continue;
    for (Instruction *Write : ArrayRef(Known->second).take_front(MaxStores)) {
      if (IsReadOnce && DT.dominates(&Load, Write))
        continue;
      Value *Written = getWritten(Write);
      if (isLiteral(Written) || mayBecomeConstant(Written, Depth))
        Found.push_back(Write);
      else
        VariesInLoop |= L && L->contains(Write);
    }
  }
  // The start of a running value stays in a phi.
  if (VariesInLoop)
    erase_if(Found, [&](Value *Write) {
      return !L->contains(cast<Instruction>(Write));
    });
  for (Value *Write : Found)
    Sources[Write] = {getWritten(Write)};
  return Found;
}

SmallVector<Value *, 2> StoredConstants::findSources(Instruction &I,
                                                     unsigned Depth) {
  if (auto *Load = dyn_cast<LoadInst>(&I))
    if (SmallVector<Value *, 2> Found = findWrites(*Load, Depth);
        !Found.empty())
      return Found;
  bool NeedsOne = isa<PHINode, SelectInst>(I);
  auto *Call = dyn_cast<CallBase>(&I);
  SmallVector<Value *, 2> Found;
  for (Value *Operand : Call ? Call->args() : I.operands())
    if (mayBecomeConstant(Operand, Depth))
      Found.push_back(Operand);
    else if (!NeedsOne && !isLiteral(Operand))
      return {};
  return Found;
}

bool StoredConstants::mayBecomeConstant(Value *V, unsigned Depth) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || Depth == MaxDepth)
    return false;
  // A value cannot be what makes itself constant.
  if (Sources.try_emplace(V).second) {
    SmallVector<Value *, 2> Found = findSources(*I, Depth + 1);
    Sources[V] = std::move(Found);
  }
  return !Sources[V].empty();
}

bool StoredConstants::mayBeInexactFactor(Value *V) {
  return mayBecomeConstant(V) && any_of(Sources[V], [](Value *Source) {
           const auto *Literal = isa<StoreInst, MemSetInst>(Source)
                                     ? dyn_cast<Constant>(getWritten(Source))
                                     : nullptr;
           return !Literal || !Literal->isNullValue();
         });
}

SmallSetVector<Value *, 8> StoredConstants::getTrail(Instruction &I) const {
  SmallSetVector<Value *, 8> Trail;
  Trail.insert(&I);
  auto Add = [&](Value *V) {
    if (!Sources.lookup(V).empty())
      Trail.insert(V);
  };
  for_each(I.operands(), Add);
  for (size_t At = 1; At < Trail.size(); ++At)
    for_each(Sources.lookup(Trail[At]), Add);
  return Trail;
}

DelicateLoops::DelicateLoops(Function &F, FunctionAnalysisManager &AM)
    : TTI(AM.getResult<TargetIRAnalysis>(F)) {
  SmallVector<CallBase *> Rounding;
  bool WritesLiteral = false;
  for (Instruction &I : instructions(F))
    if (isa<StoreInst, MemIntrinsic>(I))
      WritesLiteral |= isa<Constant>(getWritten(&I));
    else if (!getRoundedOperands(I).empty())
      Rounding.push_back(cast<CallBase>(&I));
  if (!WritesLiteral || Rounding.empty())
    return;
  StoredConstants Stored(F, AM.getResult<LoopAnalysis>(F),
                         AM.getResult<DominatorTreeAnalysis>(F));
  for (CallBase *Call : Rounding)
    if (mayRoundEarly(*Call, [&](Value *V) {
          return Call->getIntrinsicID() == Intrinsic::fmuladd
                     ? Stored.mayBeInexactFactor(V)
                     : Stored.mayBecomeConstant(V);
        }))
      for (Value *Part : Stored.getTrail(*Call))
        Forwarding.insert(
            {cast<Instruction>(Part)->getParent(), refuseEarlyRounding(*Call)});
}

std::optional<Refusal> DelicateLoops::check(const Loop &L) const {
  if (!Forwarding.empty())
    for (const BasicBlock *Block : L.blocks())
      if (const auto *Found = Forwarding.find(Block); Found != Forwarding.end())
        return Found->second;
  return checkFusedSum(L, TTI);
}
