//===- Updates.cpp - One store for an element -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
///     if (a[i] & p) a[i] ^= q;          x = a[i];
///     if (a[i] & r) a[i] ^= s;    =>    if (x & p) x ^= q, stored = 1;
///                                       if (x & r) x ^= s, stored = 1;
///                                       if (stored) a[i] = x;
///
/// The element is held from its first access that every iteration makes, so no
/// load is speculated. It is stored only if the iteration stored it.
///
//===----------------------------------------------------------------------===//

#include "weft/Emit/Updates.h"
#include "weft/Support/Compat.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/DomTreeUpdater.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace weft;

/// Each element that is held is compared with all accesses of the body.
constexpr size_t MaxAccesses = 256;

namespace {

/// The accesses to one element, in order. Every iteration makes the first.
struct Element {
  SmallVector<Instruction *, 8> Accesses;
  bool IsAlwaysStored = false;
  bool HasConditionalStore = false;
  /// Whether an access follows a conditional store.
  bool ShouldHold = false;
};

} // namespace

/// Whether nothing else in \p Later touches the element in the same iteration.
static bool isPrivate(const Element &E, ArrayRef<Instruction *> Later,
                      ScalarEvolution &SE, AAResults &AA) {
  Instruction *First = E.Accesses.front();
  MemoryLocation Where = MemoryLocation::get(First);
  // The accesses may differ in their tags.
  for (Instruction *I : E.Accesses)
    Where.AATags = Where.AATags.intersect(I->getAAMetadata());
  const DataLayout &DL = First->getDataLayout();
  auto IsApart = [&](Instruction *I) {
    Value *Address = getLoadStorePointerOperand(I);
    const auto *Gap = dyn_cast_or_null<SCEVConstant>(
        Address ? SE.getMinusSCEV(SE.getSCEV(Address),
                                  SE.getSCEV(getLoadStorePointerOperand(First)))
                : nullptr);
    if (!Gap)
      return isNoModRef(AA.getModRefInfo(I, Where));
    const APInt &Bytes = Gap->getAPInt();
    return Bytes.abs().uge(
        DL.getTypeStoreSize(getLoadStoreType(Bytes.isNegative() ? I : First)));
  };
  return all_of(Later, [&](Instruction *I) {
    return is_contained(E.Accesses, I) || IsApart(I);
  });
}

static void hold(const Element &E, Loop &L, DominatorTree &DT, LoopInfo &LI) {
  Instruction *First = E.Accesses.front();
  Instruction *Final = (*find_if(E.Accesses, IsaPred<StoreInst>))->clone();
  Final->setOperand(1, getLoadStorePointerOperand(First));
  cast<StoreInst>(Final)->setAlignment(compat::getAlignment(*First));
  for (Instruction *I : E.Accesses)
    Final->setAAMetadata(Final->getAAMetadata().intersect(I->getAAMetadata()));

  IRBuilder<> IR(&First->getFunction()->front().front());
  Type *Ty = getLoadStoreType(First);
  AllocaInst *Held = IR.CreateAlloca(Ty),
             *IsStored = IR.CreateAlloca(IR.getInt1Ty());
  for (Instruction *I : E.Accesses) {
    IR.SetInsertPoint(I->getNextNode());
    auto *Store = dyn_cast<StoreInst>(I);
    if (Store || I == First) {
      IR.CreateStore(Store ? Store->getValueOperand() : I, Held);
      IR.CreateStore(IR.getInt1(Store != nullptr), IsStored);
    } else {
      I->replaceAllUsesWith(IR.CreateLoad(Ty, Held));
    }
    if (Store || I != First)
      I->eraseFromParent();
  }

  Instruction *End = L.getLoopLatch()->getTerminator();
  IR.SetInsertPoint(End);
  Final->setOperand(0, IR.CreateLoad(Ty, Held));
  if (!E.IsAlwaysStored) {
    DomTreeUpdater Updater(DT, DomTreeUpdater::UpdateStrategy::Eager);
    End = SplitBlockAndInsertIfThen(IR.CreateLoad(IR.getInt1Ty(), IsStored),
                                    End, false, nullptr, &Updater, &LI);
  }
  Final->insertBefore(End->getIterator());
  PromoteMemToReg({Held, IsStored}, DT);
}

bool weft::mergeUpdates(Loop &L, DominatorTree &DT, LoopInfo &LI,
                        ScalarEvolution &SE, AAResults &AA) {
  BasicBlock *Latch = L.getLoopLatch();
  if (L.getNumBlocks() == 1 || !Latch || L.getExitingBlock() != Latch)
    return false;
  LoopBlocksRPO Order(&L);
  Order.perform(&LI);
  SmallVector<Instruction *> All;
  MapVector<std::pair<const SCEV *, Type *>, Element> Elements;
  for (BasicBlock *Block : Order)
    for (Instruction &I : *Block) {
      if (I.isVolatile() || I.isAtomic() || I.mayThrow() || !I.willReturn() ||
          All.size() > MaxAccesses)
        return false;
      if (I.mayReadOrWriteMemory())
        All.push_back(&I);
      Value *Address = getLoadStorePointerOperand(&I);
      if (!Address)
        continue;
      bool Always = DT.dominates(Block, Latch);
      Element &E = Elements[{SE.getSCEV(Address), getLoadStoreType(&I)}];
      if (E.Accesses.empty() && !Always)
        continue;
      E.Accesses.push_back(&I);
      E.ShouldHold |= E.HasConditionalStore;
      if (isa<StoreInst>(I))
        (Always ? E.IsAlwaysStored : E.HasConditionalStore) = true;
    }

  Elements.remove_if([&](const auto &Entry) {
    const Element &E = Entry.second;
    return !E.ShouldHold ||
           !isPrivate(E, {find(All, E.Accesses.front()), All.end()}, SE, AA);
  });
  if (Elements.empty())
    return false;
  SE.forgetLoop(&L);
  for (const Element &E : make_second_range(Elements))
    hold(E, L, DT, LI);
  return true;
}
