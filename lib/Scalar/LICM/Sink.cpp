//===- Sink.cpp - Moving code to the exits of a loop ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// An instruction moves behind the loop if
///  1. it has no effect but its value, which only code after the loop uses;
///  2. each use lies below a block that follows the loop and is in no new loop;
///  3. nothing can write memory between its last run and that block, if it
///     reads memory.
///
/// It dominates that block, so its operands still hold the values of its last
/// run there, and it runs on no path that did not run it before.
//
//===----------------------------------------------------------------------===//

#include "Motion.h"
#include "Report.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace weft;
using namespace weft::licm;

/// Copies of one instruction, since each exit needs its own.
constexpr unsigned MaxCopies = 4;
/// Dominators searched between a use and the loop.
constexpr unsigned MaxDistance = 64;

using Destinations = SmallMapVector<BasicBlock *, SmallVector<Use *, 2>, 2>;

/// Whether \p User is a phi at an exit that only passes a value on.
static bool isExitPhi(const Instruction &User, const Loop &L) {
  const auto *Phi = dyn_cast<PHINode>(&User);
  return Phi && all_equal(Phi->operand_values()) &&
         all_of(Phi->blocks(), [&](BasicBlock *B) { return L.contains(B); });
}

/// The first block after \p L that dominates \p U.
static BasicBlock *findDestination(Use &U, const Loop &L, const Context &C) {
  auto *User = cast<Instruction>(U.getUser());
  BasicBlock *Block = User->getParent();
  if (auto *Phi = dyn_cast<PHINode>(User); Phi && !isExitPhi(*Phi, L))
    Block = Phi->getIncomingBlock(U);
  if (L.contains(User) || L.contains(Block) || User->isEHPad())
    return nullptr;
  DomTreeNode *Node = C.DT.getNode(Block);
  for (unsigned Left = MaxDistance; Node && Left; --Left) {
    DomTreeNode *Above = Node->getIDom();
    if (Above && L.contains(Above->getBlock())) {
      Loop *Around = C.LI.getLoopFor(Node->getBlock());
      return !Around || Around->contains(&L) ? Node->getBlock() : nullptr;
    }
    Node = Above;
  }
  return nullptr;
}

static bool findDestinations(Instruction &I, const Loop &L, const Context &C,
                             Destinations &Found) {
  for (Use &U : I.uses()) {
    BasicBlock *Block = findDestination(U, L, C);
    if (!Block)
      return false;
    Found[Block].push_back(&U);
  }
  return !Found.empty() && Found.size() <= MaxCopies;
}

static void moveBehind(Instruction &I, const Destinations &Found,
                       const Loop &L) {
  for (const auto &[Block, Uses] : Found) {
    // The copy computes the same value, so flags and facts about it hold. Alias
    // scopes and access groups belong to an iteration.
    Instruction *Copy = I.clone();
    for (unsigned Kind : {LLVMContext::MD_alias_scope, LLVMContext::MD_noalias,
                          LLVMContext::MD_access_group})
      Copy->setMetadata(Kind, nullptr);
    Copy->insertBefore(Block->getFirstInsertionPt());
    Copy->setName(I.getName() + ".last");
    Copy->dropLocation();
    SmallSetVector<Instruction *, 2> Phis;
    for (Use *U : Uses) {
      if (auto *User = cast<Instruction>(U->getUser()); isExitPhi(*User, L))
        Phis.insert(User);
      else
        U->set(Copy);
    }
    for (Instruction *Phi : Phis) {
      Phi->replaceAllUsesWith(Copy);
      Phi->eraseFromParent();
    }
  }
}

static bool writesMemory(const BasicBlock *Block) {
  return any_of(*Block,
                [](const Instruction &I) { return I.mayWriteToMemory(); });
}

bool licm::sink(Loop &L, const Context &C) {
  LoopBlocksDFS Order(&L);
  Order.perform(&C.LI);
  bool LoopWrites = any_of(L.blocks(), writesMemory);
  bool Changed = false;
  // Users come first, so that a whole expression leaves in one sweep.
  for (BasicBlock *Block :
       make_range(Order.beginPostorder(), Order.endPostorder())) {
    if (C.LI.getLoopFor(Block) != &L)
      continue;
    bool WriteFollows = false;
    auto SeesSameMemory = [&](BasicBlock *Exit) {
      return all_of(predecessors(Exit), [&](BasicBlock *From) {
        return LoopWrites ? From == Block && !WriteFollows : L.contains(From);
      });
    };
    for (Instruction &I : make_early_inc_range(reverse(*Block))) {
      if (!isInstructionTriviallyDead(&I, &C.TLI)) {
        WriteFollows |= I.mayWriteToMemory();
        Destinations Found;
        // Two copies of a freeze may differ.
        if (!findDestinations(I, L, C, Found) || !isMovable(I) ||
            (isa<FreezeInst>(I) && Found.size() > 1) ||
            (I.mayReadFromMemory() &&
             !all_of(make_first_range(Found), SeesSameMemory)))
          continue;
        reportMoved(I, /*IsHoisted=*/false, C);
        moveBehind(I, Found, L);
      }
      salvageDebugInfo(I);
      I.eraseFromParent();
      Changed = true;
    }
  }
  return Changed;
}
