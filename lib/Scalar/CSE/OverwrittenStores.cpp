//===- OverwrittenStores.cpp - Stores that nothing can see ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OverwrittenStores.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

/// Reads between two stores that are put to alias analysis.
constexpr unsigned MaxReadsBetween = 16;

static bool covers(const StoreInst &Later, const StoreInst &Earlier) {
  const DataLayout &DL = Later.getDataLayout();
  return TypeSize::isKnownGE(DL.getTypeStoreSize(Later.getAccessType()),
                             DL.getTypeStoreSize(Earlier.getAccessType()));
}

static bool mayBeRead(const StoreInst &Store, ArrayRef<Instruction *> Reads,
                      AAResults &AA) {
  MemoryLocation Cell = MemoryLocation::get(&Store);
  return Reads.size() > MaxReadsBetween || any_of(Reads, [&](Instruction *I) {
           return isRefSet(AA.getModRefInfo(I, Cell));
         });
}

SmallVector<StoreInst *, 4> weft::cse::findOverwrittenStores(BasicBlock &Block,
                                                             AAResults &AA) {
  struct Candidate {
    StoreInst *Store;
    /// Where the reads after it begin in Reads.
    size_t FirstRead;
  };
  SmallDenseMap<Value *, Candidate, 8> LastStore;
  SmallVector<Instruction *, 16> Reads;
  SmallVector<StoreInst *, 4> Overwritten;
  for (Instruction &I : Block) {
    if (auto *Store = dyn_cast<StoreInst>(&I); Store && Store->isSimple()) {
      Candidate &Last = LastStore[Store->getPointerOperand()];
      if (Last.Store && covers(*Store, *Last.Store) &&
          !mayBeRead(*Last.Store, ArrayRef(Reads).drop_front(Last.FirstRead),
                     AA))
        Overwritten.push_back(Last.Store);
      Last = {Store, Reads.size()};
    } else if (LastStore.empty()) {
      continue;
    } else if (I.isAtomic() || I.isVolatile() ||
               !isGuaranteedToTransferExecutionToSuccessor(&I)) {
      LastStore.clear();
    } else if (I.mayReadFromMemory()) {
      Reads.push_back(&I);
    }
  }
  return Overwritten;
}
