//===- Shape.cpp - Preheaders, exits and copies of a loop -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Shape.h"
#include "weft/Support/Verify.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace weft;
using namespace weft::licm;

bool licm::insertPreheader(Loop &L, const Context &C) {
  return !L.getLoopPreheader() && !L.getHeader()->isEHPad() &&
         InsertPreheaderForLoop(&L, &C.DT, &C.LI, nullptr,
                                /*PreserveLCSSA=*/false);
}

bool licm::insertDedicatedExits(Loop &L, const Context &C) {
  return formDedicatedExitBlocks(&L, &C.DT, &C.LI, nullptr,
                                 /*PreserveLCSSA=*/false);
}

bool licm::canCopy(const Loop &L, unsigned MaxSize) {
  unsigned Size = 0;
  for (const BasicBlock *Block : L.blocks()) {
    if (Block->hasAddressTaken() || Block->isEHPad() ||
        !isa<BranchInst, SwitchInst>(Block->getTerminator()))
      return false;
    // Dead code may jump into the middle of a loop.
    if (Block != L.getHeader() &&
        !all_of(predecessors(Block),
                [&](const BasicBlock *From) { return L.contains(From); }))
      return false;
    for (const Instruction &I : *Block) {
      const auto *Call = dyn_cast<CallBase>(&I);
      if (++Size > MaxSize || I.getType()->isTokenTy() ||
          (Call && (Call->isConvergent() || Call->cannotDuplicate())))
        return false;
    }
  }
  return true;
}

Loop &licm::copyUnder(Value *Condition, Loop &L, StringRef Suffix,
                      ValueToValueMapTy &Copies, const Context &C) {
  // With these two, the exit phis are the only way out for a value.
  insertDedicatedExits(L, C);
  formLCSSA(L, C.DT, &C.LI, nullptr);
  verifyClosed(L, C.DT, C.LI);
  SmallVector<BasicBlock *, 4> Exits, Followers;
  L.getUniqueExitBlocks(Exits);
  for (BasicBlock *Block : L.blocks())
    for (DomTreeNode *Child : C.DT.getNode(Block)->children())
      if (!L.contains(Child->getBlock()))
        Followers.push_back(Child->getBlock());

  BasicBlock *Choice = L.getLoopPreheader();
  BasicBlock *Preheader =
      SplitBlock(Choice, Choice->getTerminator()->getIterator(), &C.DT, &C.LI,
                 nullptr, L.getHeader()->getName() + ".entry");
  SmallVector<BasicBlock *, 8> Blocks;
  Loop *Copy = cloneLoopWithPreheader(Preheader, Choice, &L, Copies, Suffix,
                                      &C.LI, &C.DT, Blocks);
  remapInstructionsInBlocks(Blocks, Copies);
  for (BasicBlock *Block : Blocks)
    for (Instruction &I : *Block)
      if (auto *Assume = dyn_cast<AssumeInst>(&I))
        C.AC.registerAssumption(Assume);
  ReplaceInstWithInst(Choice->getTerminator(),
                      BranchInst::Create(cast<BasicBlock>(Copies[Preheader]),
                                         Preheader, Condition));

  for (BasicBlock *Exit : Exits)
    for (PHINode &Phi : Exit->phis())
      for (unsigned I = 0, End = Phi.getNumIncomingValues(); I != End; ++I) {
        Value *Incoming = Phi.getIncomingValue(I);
        Value *Copied = Copies.lookup(Incoming);
        Phi.addIncoming(Copied ? Copied : Incoming,
                        cast<BasicBlock>(Copies[Phi.getIncomingBlock(I)]));
      }
  for (BasicBlock *Follower : Followers)
    C.DT.changeImmediateDominator(Follower, Choice);
  insertDedicatedExits(L, C);
  insertDedicatedExits(*Copy, C);
  return *Copy;
}
