//===- DataTests.cpp - Tests that no guard can make early -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "DataTests.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace weft;

/// The values behind a test among which a read is looked for.
constexpr size_t MaxParts = 32;

static std::pair<const Value *, int64_t>
getLocation(const Instruction &Access) {
  int64_t Offset = 0;
  const Value *Base = GetPointerBaseWithConstantOffset(
      getLoadStorePointerOperand(&Access), Offset, Access.getDataLayout());
  return {Base, Offset};
}

std::optional<Refusal> weft::checkTests(const Path &Along,
                                        ArrayRef<BasicBlock *> Blocks,
                                        CodeOfBlock GetCode, const LoopInfo &LI,
                                        KnownArguments Arguments) {
  SmallPtrSet<const Value *, 32> Code;
  DenseSet<std::pair<const Value *, int64_t>> Stored;
  SmallVector<Instruction *> Tests;
  for (BasicBlock *Block : Blocks)
    for (Instruction &I : GetCode(*Block)) {
      Code.insert(&I);
      if (isa<StoreInst>(I))
        Stored.insert(getLocation(I));
      if (isa<BranchInst, SwitchInst>(I) && I.getNumSuccessors() > 1 &&
          any_of(successors(Block), [&](BasicBlock *To) {
            return !Along.Edges.contains({Block, To});
          }))
        Tests.push_back(&I);
    }
  // The guard can scan the pointers of rows.
  auto Changes = [&](const LoadInst &Load) {
    const Loop *L = LI.getLoopFor(Load.getParent());
    return Stored.contains(getLocation(Load)) ||
           (L && Code.contains(&L->getHeader()->front()) &&
            !Along.Spine.contains(L->getHeader()) &&
            !Load.getType()->isPointerTy() &&
            followsIndex(Load.getPointerOperand(), *L));
  };
  for (Instruction *Test : Tests) {
    SmallSetVector<Value *, 8> Parts;
    Parts.insert(Test->getOperand(0));
    for (size_t At = 0; At < std::min(Parts.size(), MaxParts); ++At) {
      if (!Code.contains(Parts[At]) || evaluate(Parts[At], Arguments))
        continue;
      auto *I = cast<Instruction>(Parts[At]);
      if (auto *Load = dyn_cast<LoadInst>(I); Load && Changes(*Load))
        return Refusal(Reason::FlagMayChange, {}, Test->getDebugLoc());
      // Some inputs of a phi may not be on the path.
      if (!isa<PHINode>(I))
        Parts.insert(I->value_op_begin(), I->value_op_end());
    }
  }
  return std::nullopt;
}
