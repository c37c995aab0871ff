//===- Allocations.cpp - Allocates temporaries only where they are used ---===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Code in front of the nest may compute addresses within a temporary, and
/// sizes from their differences. Once the allocation has moved, that code works
/// on a stand-in address, and the original loops get its results rebased.
///
//===----------------------------------------------------------------------===//

#include "Allocations.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;
using namespace weft;

/// Not null, and as aligned as any allocator's result.
constexpr uint64_t StandIn = 1 << 16;

/// The blocks that may run after the start of \p From and before \p Entry ends.
static SmallSetVector<BasicBlock *, 16> getBlocksBetween(BasicBlock *From,
                                                         BasicBlock &Entry) {
  SmallSetVector<BasicBlock *, 16> Blocks;
  Blocks.insert(&Entry);
  for (size_t At = 0; At < Blocks.size(); ++At)
    if (Blocks[At] != From)
      Blocks.insert(pred_begin(Blocks[At]), pred_end(Blocks[At]));
  return Blocks;
}

static bool storesZero(const Instruction &I) {
  const auto *Stored = isa<StoreInst>(I) ? dyn_cast<Constant>(I.getOperand(0))
                       : isa<MemSetInst>(I)
                           ? dyn_cast<Constant>(I.getOperand(1))
                           : nullptr;
  return Stored && Stored->isNullValue();
}

/// Whether \p Address, which \p Free frees, is null or the latest result of
/// \p Call. In a loop, a phi may hand on the result of an earlier iteration.
static bool isLatest(Instruction &Address, CallBase &Call, CallBase &Free) {
  auto *Phi = dyn_cast<PHINode>(&Address);
  if (!Phi)
    return &Address == &Call;
  return all_of(Phi->incoming_values(),
                [&](Value *Input) {
                  return Input == &Call || isa<ConstantPointerNull>(Input);
                }) &&
         !getBlocksBetween(Phi->getParent(), *Free.getParent())
              .contains(Call.getParent());
}

/// Sorts the uses of \p Unused outside the nest. False if one must stay as it
/// is.
static bool classifyUses(UnusedAllocation &Unused, const Binding &Origins,
                         BasicBlock &Entry) {
  ArrayRef<Instruction *> Derived = Unused.Origin->Derived;
  auto Before = getBlocksBetween(Unused.Call->getParent(), Entry);
  for (Instruction *Address : Derived)
    for (User *U : Address->users()) {
      auto *I = cast<Instruction>(U);
      bool IsFromNest = Origins.Blocks.contains(Address->getParent());
      bool IsInNest = Origins.Blocks.contains(I->getParent());
      if (IsInNest) {
        Unused.CanMove &= IsFromNest || Address->getType()->isPointerTy();
      } else if (isa<StoreInst, MemIntrinsic>(I)) {
        if (!storesZero(*I) || !Before.contains(I->getParent()))
          return false;
        Unused.Clears.push_back(I);
      } else if (auto *Free = dyn_cast<CallBase>(I)) {
        Unused.CanMove &= Free->getArgOperand(0) == Address &&
                          isLatest(*Address, *Unused.Call, *Free);
        Unused.Frees.push_back(Free);
      } else {
        Unused.CanMove &= !IsFromNest;
      }
      // A test for failure, or against any other object, needs the real
      // address. In the nest, null would be rebased like any other.
      if (isa<ICmpInst>(I))
        Unused.CanMove &= all_of(I->operands(), [&](Value *Side) {
          return is_contained(Derived, Side) ||
                 (isa<ConstantPointerNull>(Side) && !IsInNest &&
                  Unused.Call->hasRetAttr(Attribute::NonNull));
        });
      // So does a value that may point into another object instead, and a store
      // through it may be one that counts.
      if (isa<PHINode, SelectInst>(I) &&
          !all_of(drop_begin(I->operands(), isa<SelectInst>(I)),
                  [&](Value *Input) {
                    return is_contained(Derived, Input) ||
                           isa<ConstantPointerNull>(Input);
                  }))
        return false;
    }
  return true;
}

std::vector<UnusedAllocation>
weft::findUnusedAllocations(const Nest &N, const Binding &Origins,
                            BasicBlock &Entry, const DominatorTree &DT) {
  std::vector<UnusedAllocation> All;
  if (!all_of(Origins.Blocks,
              [&](BasicBlock *Block) { return DT.dominates(&Entry, Block); }))
    return All;
  for (auto [A, Origin] : zip(N.Arrays, Origins.Arrays)) {
    auto *Call =
        A.IsRemoved ? dyn_cast<CallBase>(Origin.Derived.front()) : nullptr;
    if (!Call || !Call->hasFnAttr(Attribute::AllocSize))
      continue;
    UnusedAllocation Unused{&Origin, Call};
    if (classifyUses(Unused, Origins, Entry) &&
        (Unused.Clears.empty() ||
         !Call->getFnAttr(Attribute::AllocSize).getAllocSizeArgs().second))
      All.push_back(std::move(Unused));
  }
  sort(All, [&](const UnusedAllocation &A, const UnusedAllocation &B) {
    return A.Call != B.Call && DT.dominates(A.Call, B.Call);
  });

  // An allocation that may throw must not pass anything that stays and has
  // effects.
  SmallPtrSet<const Instruction *, 8> Moving;
  for (UnusedAllocation &Unused : reverse(All)) {
    Moving.insert(Unused.Clears.begin(), Unused.Clears.end());
    for (BasicBlock *Block : getBlocksBetween(Unused.Call->getParent(), Entry))
      for (Instruction &I : *Block)
        if (!Unused.Call->doesNotThrow() && I.mayHaveSideEffects() &&
            !Moving.contains(&I) && !isa<AssumeInst, NoAliasScopeDeclInst>(I) &&
            (Block != Unused.Call->getParent() || Unused.Call->comesBefore(&I)))
          Unused.CanMove = false;
    if (Unused.CanMove)
      Moving.insert(Unused.Call);
  }
  return All;
}

/// Repeats \p Call in front of \p Enter, and takes over its way of unwinding.
static CallBase *repeat(CallBase &Call, Instruction &Enter) {
  auto *Copy = cast<CallBase>(Call.clone());
  auto *Invoke = dyn_cast<InvokeInst>(Copy);
  if (!Invoke) {
    Copy->insertBefore(Enter.getIterator());
    return Copy;
  }
  BasicBlock *Here = Enter.getParent();
  Invoke->setNormalDest(Here->splitBasicBlock(&Enter, "weft.allocated"));
  ReplaceInstWithInst(Here->getTerminator(), Invoke);
  for (PHINode &Phi : Invoke->getUnwindDest()->phis())
    Phi.addIncoming(Phi.getIncomingValueForBlock(Call.getParent()), Here);
  return Copy;
}

void weft::moveAllocations(ArrayRef<UnusedAllocation> All,
                           const Binding &Origins, Instruction &Enter) {
  SmallVector<std::tuple<const UnusedAllocation *, CallBase *, BasicBlock *>>
      Moved;
  for (const UnusedAllocation &Unused : All) {
    CallBase *Fresh =
        Unused.CanMove ? repeat(*Unused.Call, Enter) : Unused.Call;
    IRBuilder<> IR(&Enter);
    if (!Unused.Clears.empty()) {
      // The source may clear only what it knows it has got.
      Value *Size = Fresh->getArgOperand(
          Fresh->getFnAttr(Attribute::AllocSize).getAllocSizeArgs().first);
      Size = IR.CreateSelect(IR.CreateIsNull(Fresh),
                             Constant::getNullValue(Size->getType()), Size);
      IR.CreateMemSet(Fresh, IR.getInt8(0), Size, Fresh->getRetAlign());
    }
    for (Instruction *Clear : Unused.Clears)
      Clear->eraseFromParent();
    if (!Unused.CanMove)
      continue;
    Moved.emplace_back(&Unused, Fresh, Enter.getParent());
    for (Instruction *Address : Unused.Origin->Derived) {
      auto IsInNest = [&](Use &U) {
        return Origins.Blocks.contains(
            cast<Instruction>(U.getUser())->getParent());
      };
      if (Origins.Blocks.contains(Address->getParent()))
        continue;
      Address->dropPoisonGeneratingFlags();
      if (any_of(Address->uses(), IsInNest))
        Address->replaceUsesWithIf(
            Address == Unused.Call
                ? Fresh
                : IR.CreatePtrAdd(
                      Fresh,
                      IR.CreatePtrDiff(IR.getInt8Ty(), Address, Unused.Call)),
            IsInNest);
    }
  }

  SmallVector<BasicBlock *> Sites;
  for (auto [Unused, Fresh, Made] : Moved) {
    CallBase *Old = Unused->Call;
    Sites.push_back(Old->getParent());
    Type *Address = Old->getDataLayout().getIntPtrType(Old->getType());
    if (auto *Invoke = dyn_cast<InvokeInst>(Old))
      Old = changeToCall(Invoke);
    Old->replaceAllUsesWith(ConstantExpr::getIntToPtr(
        ConstantInt::get(Address, StandIn), Old->getType()));
    Old->eraseFromParent();
  }
  // On the paths that allocate nothing, null is freed.
  for (auto [Entry, Site] : zip(Moved, Sites)) {
    auto [Unused, Fresh, Made] = Entry;
    SSAUpdater Updater;
    Updater.Initialize(Fresh->getType(), "weft.temporary");
    Value *Null = Constant::getNullValue(Fresh->getType());
    Updater.AddAvailableValue(&Site->getParent()->getEntryBlock(), Null);
    Updater.AddAvailableValue(Site, Null);
    Updater.AddAvailableValue(Made, Fresh);
    for (CallBase *Free : Unused->Frees) {
      // Where the source frees null, the latest allocation may be gone already.
      Value *Latest = Updater.GetValueInMiddleOfBlock(Free->getParent());
      IRBuilder<> IR(Free);
      if (Value *Freed = Free->getArgOperand(0); !isa<Constant>(Freed))
        Latest = IR.CreateSelect(IR.CreateIsNull(Freed), Null, Latest);
      else if (isa<ConstantPointerNull>(Freed))
        continue;
      Free->setArgOperand(0, Latest);
      Free->removeParamAttr(0, Attribute::NonNull);
      Free->removeParamAttr(0, Attribute::Dereferenceable);
    }
  }
}
