//===- Assumptions.cpp - Values that vary only if memory overlaps ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Assumptions.h"
#include "Motion.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace weft;
using namespace weft::licm;

/// Each sweep gets past one more phi whose value comes from later in the loop.
constexpr unsigned MaxSweeps = 4;
/// Values in one web of phis.
constexpr unsigned MaxWeb = 16;

Assumptions::Assumptions(Loop &L, Effects &Summary,
                         const SmallPtrSetImpl<Instruction *> &Excluded,
                         const Context &C)
    : L(&L) {
  for (unsigned Sweep = 0; Sweep != MaxSweeps; ++Sweep) {
    size_t Before = Steady.size();
    for (BasicBlock *Block : Summary.getBlocks())
      for (Instruction &I : *Block) {
        if (Steady.contains(&I) || Excluded.contains(&I))
          continue;
        std::optional<SteadyValue> Found;
        if (auto *Phi = dyn_cast<PHINode>(&I))
          Found = assumePhi(*Phi);
        else if (!all_of(I.operands(), [&](Value *V) { return isFixed(V); }))
          continue;
        else if (auto *Load = dyn_cast<LoadInst>(&I))
          Found = assumeLoad(*Load, Summary, C);
        else
          Found = assumeArithmetic(I);
        if (Found)
          Steady.insert({&I, std::move(*Found)});
      }
    if (Steady.size() == Before)
      break;
  }
}

bool Assumptions::isFixed(Value *V) const {
  return L->isLoopInvariant(V) || Steady.contains(cast<Instruction>(V));
}

bool Assumptions::isExact(Value *V) const {
  return L->isLoopInvariant(V) || Steady.lookup(cast<Instruction>(V)).IsExact;
}

/// The address that the guard would use for \p Pointer.
Place Assumptions::resolve(Value *Pointer) const {
  const DataLayout &DL = L->getHeader()->getDataLayout();
  Place Where = getPlace(Pointer, DL);
  if (Value *Known = Steady.lookup(dyn_cast<Instruction>(Where.first)).Known) {
    Place Base = getPlace(Known, DL);
    if (Base.second * Where.second < 0)
      return {Known, Where.second};
    return {Base.first, Base.second + Where.second};
  }
  return Where;
}

std::optional<SteadyValue> Assumptions::assumeLoad(LoadInst &Load,
                                                   Effects &Summary,
                                                   const Context &C) const {
  if (!isPlainAccess(Load))
    return std::nullopt;
  BasicBlock &Entry = *L->getLoopPredecessor();
  Value *Pointer = Load.getPointerOperand();
  EarlierAccess Earlier = findEarlierAccess(resolve(Pointer), Load.getType(),
                                            Load.getAlign(), Entry);
  // The guard reads before it has checked anything, so a pointer that the loop
  // might replace before following it proves nothing.
  bool IsSafe =
      Earlier.Exists || (Summary.isCertain(Load) && isExact(Pointer)) ||
      (L->isLoopInvariant(Pointer) &&
       canReadEarly(Pointer, Load.getType(), Load.getAlign(), Entry, C));
  if (!IsSafe)
    return std::nullopt;

  SteadyValue Result;
  Result.Known = Earlier.Content;
  Result.IsExact = isExact(Pointer);
  MemoryLocation Location = Summary.getLastingLocation(Load);
  for (Instruction *Other : Summary.getAccesses()) {
    if (Other == &Load || !Result.IsExact)
      break;
    Result.IsExact = !Other->mayWriteToMemory() ||
                     !isModSet(Summary.getEffect(*Other, Location));
  }
  return Result;
}

/// Collects what \p Root may be, looking through the phis that \p IsOpen.
static bool collectWeb(Value *Root, function_ref<bool(PHINode &)> IsOpen,
                       SmallVectorImpl<Value *> &Leaves) {
  SmallSetVector<Value *, 8> Web;
  Web.insert(Root);
  for (unsigned I = 0; I != Web.size(); ++I) {
    auto *Phi = dyn_cast<PHINode>(Web[I]);
    if (Phi && IsOpen(*Phi))
      Web.insert(Phi->value_op_begin(), Phi->value_op_end());
    else
      Leaves.push_back(Web[I]);
    if (Web.size() > MaxWeb)
      return false;
  }
  return true;
}

/// Whether \p Values all come from loads of one address.
bool Assumptions::areReloads(ArrayRef<Value *> Values) const {
  SmallVector<Value *, 8> Leaves;
  for (Value *V : Values) {
    Value *Known = Steady.lookup(dyn_cast<Instruction>(V)).Known;
    if (!collectWeb(Known ? Known : V, [](PHINode &) { return true; }, Leaves))
      return false;
  }
  return all_equal(Leaves) ||
         (all_of(Leaves, IsaPred<LoadInst>) &&
          all_equal(map_to_vector(Leaves, [&](Value *Load) {
            return resolve(getLoadStorePointerOperand(Load));
          })));
}

std::optional<SteadyValue> Assumptions::assumePhi(PHINode &Phi) const {
  Type *Ty = Phi.getType();
  SteadyValue Result;
  if (!(Ty->isIntOrPtrTy() || Ty->isFloatingPointTy()) ||
      !collectWeb(
          &Phi, [&](PHINode &Other) { return L->contains(&Other); },
          Result.Merged) ||
      !all_of(Result.Merged, [&](Value *V) { return isFixed(V); }))
    return std::nullopt;
  // Other phis would mostly fail the test for equality, and equal pointers from
  // different sources need not be interchangeable.
  auto IsSameOperation = [&](Value *V) {
    auto *First = dyn_cast<Instruction>(Result.Merged.front());
    auto *Other = dyn_cast<Instruction>(V);
    return First && Other && isa<BinaryOperator, CastInst>(First) &&
           First->isSameOperationAs(Other);
  };
  bool IsCarried = Phi.getParent() == L->getHeader();
  if (!areReloads(Result.Merged) && !(IsCarried && Ty->isIntegerTy() &&
                                      all_of(Result.Merged, IsSameOperation)))
    return std::nullopt;
  if (IsCarried) {
    Result.Known = Phi.getIncomingValueForBlock(L->getLoopPredecessor());
    Result.IsExact = true;
  }
  return Result;
}

std::optional<SteadyValue> Assumptions::assumeArithmetic(Instruction &I) const {
  // The guard may compute it from stale values, and must get a number even so.
  if (!isa<BinaryOperator, CastInst, GetElementPtrInst, ICmpInst, SelectInst,
           MinMaxIntrinsic>(I) ||
      !I.getType()->isIntOrPtrTy() ||
      !isSafeToSpeculativelyExecuteWithVariableReplaced(&I) ||
      canCreatePoison(cast<Operator>(&I), /*ConsiderFlagsAndMetadata=*/false))
    return std::nullopt;
  SteadyValue Result;
  Result.IsExact = all_of(I.operands(), [&](Value *V) { return isExact(V); });
  return Result;
}
