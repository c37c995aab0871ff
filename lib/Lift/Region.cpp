//===- Region.cpp - The loops that form one nest --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Lift/Region.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/MemoryLocation.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace weft;

/// How far behind a loop its neighbour is looked for.
constexpr unsigned MaxBlocksBetween = 16;

/// Building an exception takes a few blocks, and unswitching may have put a
/// copy of an inner loop in front of those.
constexpr unsigned MaxBlocksToDeadEnd = 12;

bool weft::isDeadEnd(const BasicBlock &Block) {
  SmallSetVector<const BasicBlock *, MaxBlocksToDeadEnd> Reached;
  Reached.insert(&Block);
  for (size_t At = 0; At < Reached.size(); ++At) {
    const Instruction *Last = Reached[At]->getTerminator();
    if (At == MaxBlocksToDeadEnd || isa<ReturnInst>(Last))
      return false;
    if (const auto *Invoke = dyn_cast<InvokeInst>(Last))
      Reached.insert(Invoke->getNormalDest());
    else
      Reached.insert(succ_begin(Last), succ_end(Last));
  }
  return true;
}

std::optional<LoopExit> weft::getExit(const Loop &L) {
  SmallVector<Loop::Edge> Edges;
  L.getExitEdges(Edges);
  // The code behind a loop may end in exit() too.
  bool AreAllDead =
      all_of(Edges, [](const Loop::Edge &E) { return isDeadEnd(*E.second); });
  if (Edges.size() > 1)
    erase_if(Edges, [&](const Loop::Edge &E) {
      return AreAllDead ? E.first != L.getLoopLatch() : isDeadEnd(*E.second);
    });
  if (Edges.size() != 1)
    return std::nullopt;
  return LoopExit{Edges[0].first, Edges[0].second};
}

MemoryLocation weft::getUnscopedLocation(const Instruction &Access) {
  const auto *Bulk = dyn_cast<MemIntrinsic>(&Access);
  MemoryLocation Location =
      Bulk ? MemoryLocation::getForDest(Bulk) : MemoryLocation::get(&Access);
  Location.AATags.Scope = Location.AATags.NoAlias = nullptr;
  return Location;
}

Region::Region(Loop &First) : Loops{&First} {
  Blocks.insert(First.block_begin(), First.block_end());
}

bool Region::contains(const Value *V) const {
  const auto *I = dyn_cast<Instruction>(V);
  return I && Blocks.contains(const_cast<BasicBlock *>(I->getParent()));
}

/// Whether \p To may start soon after \p From ends.
static bool leadsTo(const Loop &From, const Loop &To) {
  SmallSetVector<BasicBlock *, MaxBlocksBetween> Reached;
  if (std::optional<LoopExit> End = getExit(From))
    Reached.insert(End->Exit);
  const Loop *Parent = From.getParentLoop();
  for (size_t At = 0; At < Reached.size() && At < MaxBlocksBetween; ++At)
    if (!Parent ||
        (Reached[At] != Parent->getHeader() && Parent->contains(Reached[At])))
      Reached.insert(succ_begin(Reached[At]), succ_end(Reached[At]));
  return Reached.contains(To.getHeader());
}

bool Region::grow(const LoopInfo &LI, function_ref<bool(Loop &)> IsFit) {
  Loop *Parent = Loops.back()->getParentLoop();
  SmallSetVector<BasicBlock *, MaxBlocksBetween> Reached;
  SmallPtrSet<BasicBlock *, MaxBlocksBetween> Plain;
  SmallVector<Loop *, 4> Found;
  Reached.insert(getExit(*Loops.back())->Exit);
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
      Found.push_back(Owner);
    }
  }
  // A loop may also be reached by skipping an empty one before it. Of the
  // copies that unswitching leaves, the largest does the real work.
  Loop *Next = nullptr;
  for (Loop *L : Found)
    if (none_of(
            Found,
            [&](Loop *Other) { return Other != L && leadsTo(*Other, *L); }) &&
        (!Next || L->getNumBlocks() > Next->getNumBlocks()))
      Next = L;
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
        // A pointer that is reloaded, or a row, goes by where it comes from.
        for (const Value *&Object : Objects)
          while (const auto *Load = dyn_cast<LoadInst>(Object)) {
            if (!contains(Load))
              break;
            Object = getUnderlyingObject(Load->getPointerOperand());
          }
        for (const Value *Object : Objects)
          if (FirstUser.try_emplace(Object, L).first->second != L)
            return true;
      }
  return false;
}

SmallVector<BasicBlock *> Region::getReversePostOrder() const {
  SmallPtrSet<BasicBlock *, 16> Outside;
  for (BasicBlock *Block : Blocks)
    for (BasicBlock *Successor : successors(Block))
      if (!Blocks.contains(Successor))
        Outside.insert(Successor);
  SmallVector<BasicBlock *> Order;
  for (BasicBlock *Block : post_order_ext(Loops.front()->getHeader(), Outside))
    Order.push_back(Block);
  std::reverse(Order.begin(), Order.end());
  return Order;
}
