//===- Bypass.cpp - Puts a fused trace in front of its chain --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Trace.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;
using namespace weft;

static void replaceTerminator(BasicBlock &Block, BasicBlock *To,
                              const DebugLoc &Where) {
  Block.getTerminator()->eraseFromParent();
  BranchInst::Create(To, &Block)->setDebugLoc(Where);
}

void Trace::insert() {
  BasicBlock *Head = Begin->getParent();
  BasicBlock *Original = Head->splitBasicBlock(Begin, "weft.calls");
  BasicBlock *End = Last->getParent(), *Join = nullptr;
  if (Next) {
    Join = BasicBlock::Create(F->getContext(), "weft.join", &Caller, Next);
    BranchInst::Create(Next, Join)->setDebugLoc(Last->getDebugLoc());
    Last->replaceSuccessorWith(Next, Join);
    Next->replacePhiUsesWith(End, Join);
  } else {
    Join = End->splitBasicBlock(Last->getNextNode(), "weft.join");
  }

  for (auto [Outside, Inside] : Inputs) {
    Inside->replaceAllUsesWith(Outside);
    Inside->eraseFromParent();
  }
  for (auto [Outside, Inside] : zip(Caller.args(), F->args()))
    Inside.replaceAllUsesWith(&Outside);
  for (Instruction &I : make_early_inc_range(instructions(*F))) {
    I.dropDbgRecords();
    if (auto *Slot = dyn_cast<AllocaInst>(&I); Slot && Slot->isStaticAlloca())
      Slot->moveBefore(Caller.front(), Caller.front().begin());
  }
  BasicBlock *Entry = &F->front();
  Caller.splice(Original->getIterator(), F);
  replaceTerminator(*Head, Entry, Where);
  replaceTerminator(*cast<BasicBlock>(Done), Join, Where);
  if (Fallback)
    replaceTerminator(*Fallback, Original, Where);
  // First, or a stack protector that a callee has made stronger would be lost.
  AttributeFuncs::mergeAttributesForInlining(Caller, *F);
  // The fast version may do more than the caller did, such as start threads.
  for (Attribute Promise : Caller.getAttributes().getFnAttrs())
    if (!Promise.isStringAttribute() &&
        !Promise.hasAttribute(Attribute::NoReturn) &&
        !F->hasFnAttribute(Promise.getKindAsEnum()))
      Caller.removeFnAttr(Promise.getKindAsEnum());
  Caller.addFnAttr(CallsFusedMark);
}

void Trace::connect() {
  for (auto [Source, Store] : Outputs) {
    SSAUpdater Updater;
    Updater.Initialize(Source->getType(), Source->getName());
    Updater.AddAvailableValue(Source->getParent(), Source);
    Updater.AddAvailableValue(Store->getParent(), Store->getValueOperand());
    Store->eraseFromParent();
    for (Use *U : to_vector(make_pointer_range(Source->uses()))) {
      auto *User = cast<Instruction>(U->getUser());
      if (isa<PHINode>(User) || User->getParent() != Source->getParent())
        Updater.RewriteUse(*U);
    }
    Updater.UpdateDebugValues(Source);
  }
  for (Value *Variable : Unmarked)
    for (User *U : make_early_inc_range(Variable->users()))
      if (cast<Instruction>(U)->isLifetimeStartOrEnd())
        cast<Instruction>(U)->eraseFromParent();
}
