//===- Region.cpp - The loops that form one nest --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Lift/Region.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace weft;

/// How far behind a loop its neighbour is looked for.
constexpr unsigned MaxBlocksBetween = 16;

Region::Region(Loop &First) : Loops{&First} {
  Blocks.insert(First.block_begin(), First.block_end());
}

bool Region::grow(const LoopInfo &LI, function_ref<bool(Loop &)> IsFit) {
  Loop *Parent = Loops.back()->getParentLoop();
  SmallSetVector<BasicBlock *, MaxBlocksBetween> Reached;
  SmallPtrSet<BasicBlock *, MaxBlocksBetween> Plain;
  Loop *Next = nullptr;
  Reached.insert(Loops.back()->getExitBlock());
  for (size_t At = 0; At < Reached.size() && At < MaxBlocksBetween; ++At) {
    BasicBlock *Block = Reached[At];
    Loop *Owner = LI.getLoopFor(Block);
    if (Blocks.contains(Block) || (Parent && Block == Parent->getHeader()))
      continue;
    if (Owner == Parent) {
      if (any_of(*Block, [](const Instruction &I) { return screen(I); }))
        continue;
      Plain.insert(Block);
      Reached.insert(succ_begin(Block), succ_end(Block));
    } else if (Owner && Owner->getHeader() == Block &&
               Owner->getParentLoop() == Parent) {
      // Of the copies that unswitching leaves, the largest does the real work.
      if (!Next || Owner->getNumBlocks() > Next->getNumBlocks())
        Next = Owner;
    }
  }
  if (!Next || !IsFit(*Next))
    return false;

  SmallVector<BasicBlock *> Work = {Next->getHeader()};
  while (!Work.empty())
    for (BasicBlock *Before : predecessors(Work.pop_back_val()))
      if (Plain.contains(Before) && Blocks.insert(Before))
        Work.push_back(Before);
  Loops.push_back(Next);
  Blocks.insert(Next->block_begin(), Next->block_end());
  return true;
}

bool Region::sharesData() const {
  DenseMap<const Value *, const Loop *> FirstUser;
  for (const Loop *L : Loops)
    for (const BasicBlock *Block : L->blocks())
      for (const Instruction &I : *Block) {
        const Value *Address = getLoadStorePointerOperand(&I);
        if (const auto *Bulk = dyn_cast<MemIntrinsic>(&I))
          Address = Bulk->getDest();
        if (!Address)
          continue;
        SmallVector<const Value *, 2> Objects;
        getUnderlyingObjects(Address, Objects);
        for (const Value *Object : Objects)
          if (FirstUser.try_emplace(Object, L).first->second != L)
            return true;
      }
  return false;
}
