//===- Hoist.cpp - Moving invariant code before a loop --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// An instruction moves to the preheader if
///  1. it has no effect but its value, and its operands are invariant;
///  2. nothing in the loop may write what it reads; and
///  3. it cannot fault there, or the first iteration is certain to run it.
///
/// Integer and address arithmetic is regrouped where that frees an invariant
/// part: (i + a) + b becomes i + (a + b).
//
//===----------------------------------------------------------------------===//

#include "Motion.h"
#include "Report.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/Local.h"
#include <map>

using namespace llvm;
using namespace weft;
using namespace weft::licm;

namespace {

class Hoister {
public:
  Hoister(Loop &L, const Context &C)
      : L(L), C(C), Preheader(*L.getLoopPreheader()), Summary(L, C) {}

  bool run();

private:
  bool canSpeculate(Instruction &I) const;
  bool canHoist(Instruction &I);
  void moveToPreheader(Instruction &I);
  void mergeWithTwin(Instruction &I);
  bool fold(Instruction &I);
  bool regroupOperation(BinaryOperator &Outer);
  bool regroupAddress(GetElementPtrInst &Outer);
  void replace(Instruction &Old, Value *New);

  Loop &L;
  const Context &C;
  BasicBlock &Preheader;
  Effects Summary;
  /// What was hoisted, by a hash of its operands. Only ever looked up.
  std::multimap<size_t, Instruction *> Hoisted;
  /// Erased at the end, because the summary may point to them.
  SmallVector<WeakTrackingVH, 8> Dead;
};

} // namespace

bool Hoister::canSpeculate(Instruction &I) const {
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return canReadEarly(Load->getPointerOperand(), Load->getType(),
                        Load->getAlign(), Preheader, C);
  return isSafeToSpeculativelyExecute(&I, Preheader.getTerminator(), &C.AC,
                                      &C.DT, &C.TLI);
}

bool Hoister::canHoist(Instruction &I) {
  return L.hasLoopInvariantOperands(&I) && isMovable(I) &&
         (Summary.isCertain(I) || canSpeculate(I)) &&
         (!I.mayReadFromMemory() || !Summary.findClobber(I));
}

void Hoister::moveToPreheader(Instruction &I) {
  reportMoved(I, /*IsHoisted=*/true, C);
  // Poison flags stay, since the users are the same; facts whose breach is
  // undefined behaviour may have rested on a branch.
  if (!Summary.isCertain(I))
    I.dropUBImplyingAttrsAndMetadata();
  else if (I.mayReadFromMemory())
    I.setAAMetadata(Summary.getLastingTags(I.getAAMetadata()));
  I.setMetadata(LLVMContext::MD_access_group, nullptr);
  I.moveBefore(Preheader, Preheader.getTerminator()->getIterator());
  I.updateLocationAfterHoist();
  mergeWithTwin(I);
}

/// Equal addresses must become one value for promotion to see one cell.
void Hoister::mergeWithTwin(Instruction &I) {
  if (isa<CallBase>(I))
    return;
  size_t Key = hash_combine(
      I.getOpcode(), hash_combine_range(I.value_op_begin(), I.value_op_end()));
  for (auto [Hash, Twin] : make_range(Hoisted.equal_range(Key)))
    if (Twin->isIdenticalToWhenDefined(&I)) {
      Twin->andIRFlags(&I);
      combineMetadataForCSE(Twin, &I, /*DoesKMove=*/true);
      replace(I, Twin);
      return;
    }
  Hoisted.emplace(Key, &I);
}

void Hoister::replace(Instruction &Old, Value *New) {
  Old.replaceAllUsesWith(New);
  Dead.emplace_back(&Old);
}

/// A value that only seems to vary would hold back all its users.
bool Hoister::fold(Instruction &I) {
  if (I.use_empty() ||
      !(isa<PHINode>(I) || (isMovable(I) && all_of(I.operands(), [](Value *V) {
                              return isa<Constant>(V);
                            }))))
    return false;
  Value *Simpler = simplifyInstruction(&I, C.getQuery().getWithInstruction(&I));
  if (!Simpler)
    return false;
  replace(I, Simpler);
  return true;
}

bool Hoister::regroupOperation(BinaryOperator &Outer) {
  if (!Outer.getType()->isIntOrIntVectorTy() || !Outer.isAssociative())
    return false;
  unsigned Side = L.isLoopInvariant(Outer.getOperand(0));
  auto *Inner = dyn_cast<BinaryOperator>(Outer.getOperand(Side));
  Value *Second = Outer.getOperand(1 - Side);
  if (!Inner || Inner->getOpcode() != Outer.getOpcode() ||
      !Inner->hasOneUse() || !L.contains(Inner) || !L.isLoopInvariant(Second))
    return false;
  Side = L.isLoopInvariant(Inner->getOperand(0));
  Value *Varying = Inner->getOperand(Side);
  Value *First = Inner->getOperand(1 - Side);
  if (!L.isLoopInvariant(First))
    return false;

  IRBuilder<> Builder(Preheader.getTerminator());
  Builder.SetCurrentDebugLocation(DebugLoc());
  Value *Fixed =
      Builder.CreateBinOp(Outer.getOpcode(), First, Second, "invariant");
  // The partial result is a new one, so no flag is known to hold.
  Builder.SetInsertPoint(&Outer);
  replace(Outer, Builder.CreateBinOp(Outer.getOpcode(), Varying, Fixed,
                                     Outer.getName()));
  return true;
}

/// (base + varying) + fixed becomes (base + fixed) + varying.
bool Hoister::regroupAddress(GetElementPtrInst &Outer) {
  auto *Inner = dyn_cast<GetElementPtrInst>(Outer.getPointerOperand());
  auto IsInvariant = [&](Value *V) { return L.isLoopInvariant(V); };
  // A constant offset is free in the access itself.
  if (!Inner || !Inner->hasOneUse() || !L.contains(Inner) ||
      Outer.getType()->isVectorTy() || Outer.hasAllConstantIndices() ||
      !IsInvariant(Inner->getPointerOperand()) ||
      !all_of(Outer.indices(), IsInvariant))
    return false;

  // The new partial address lies between the old ends if no offset is negative.
  auto IsForward = [&](GetElementPtrInst &Address) {
    return Address.isInBounds() && all_of(Address.indices(), [&](Value *V) {
             return isKnownNonNegative(V, C.getQuery());
           });
  };
  GEPNoWrapFlags Flags = IsForward(Outer) && IsForward(*Inner)
                             ? GEPNoWrapFlags::inBounds()
                             : GEPNoWrapFlags::none();
  IRBuilder<> Builder(Preheader.getTerminator());
  Builder.SetCurrentDebugLocation(DebugLoc());
  Value *Fixed = Builder.CreateGEP(
      Outer.getSourceElementType(), Inner->getPointerOperand(),
      SmallVector<Value *>(Outer.indices()), "invariant", Flags);
  Builder.SetInsertPoint(&Outer);
  replace(Outer, Builder.CreateGEP(Inner->getSourceElementType(), Fixed,
                                   SmallVector<Value *>(Inner->indices()),
                                   Outer.getName(), Flags));
  return true;
}

bool Hoister::run() {
  bool Changed = false;
  for (BasicBlock *Block : Summary.getBlocks()) {
    // What could not leave an inner loop cannot leave this one.
    if (C.LI.getLoopFor(Block) != &L)
      continue;
    for (Instruction &I : make_early_inc_range(*Block)) {
      if (fold(I)) {
        Changed = true;
      } else if (canHoist(I)) {
        moveToPreheader(I);
        Changed = true;
      } else if (auto *Operation = dyn_cast<BinaryOperator>(&I)) {
        Changed |= regroupOperation(*Operation);
      } else if (auto *Address = dyn_cast<GetElementPtrInst>(&I)) {
        Changed |= regroupAddress(*Address);
      }
    }
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Dead, &C.TLI);
  return Changed;
}

bool licm::hoist(Loop &L, const Context &C) { return Hoister(L, C).run(); }
