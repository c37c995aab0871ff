//===- LoopVersions.cpp - A copy of a loop behind a test ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LoopVersions.h"
#include "weft/Support/Verify.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace weft;

/// Assembly may define a label.
static bool canDuplicate(const Instruction &I) {
  if (const auto *Call = dyn_cast<CallBase>(&I))
    if (Call->isConvergent() || Call->cannotDuplicate() || Call->isInlineAsm())
      return false;
  return !I.getType()->isTokenTy() && !isa<IndirectBrInst>(I) &&
         !I.getParent()->hasAddressTaken();
}

std::optional<Refusal> weft::checkTwoVersions(const Loop &L, unsigned MaxSize) {
  auto IsInside = [&](const BasicBlock *Block) { return L.contains(Block); };
  auto IsFunclet = [](const BasicBlock *Block) {
    return Block->isEHPad() && !Block->isLandingPad();
  };
  unsigned Size = 0;
  for (const BasicBlock *Block : L.blocks()) {
    for (const Instruction &I : *Block) {
      if (++Size > MaxSize)
        return Refusal(Reason::TooLarge, "instructions");
      if (!canDuplicate(I))
        return Refusal(Reason::UnsupportedInstruction, I.getOpcodeName(),
                       I.getDebugLoc());
    }
    // Dead code may jump into the middle of a loop, and funclet pads cannot be
    // split to make exits of the loop's own.
    if ((Block != L.getHeader() && !all_of(predecessors(Block), IsInside)) ||
        any_of(successors(Block), IsFunclet))
      return Refusal(Reason::ControlFlow);
  }
  return std::nullopt;
}

Loop &weft::addVersion(Loop &L, Value *Condition, bool When, StringRef Suffix,
                       ValueToValueMapTy &Copies, const VersionAnalyses &Kept) {
  auto [DT, LI, AC, SE] = Kept;
  if (SE)
    SE->forgetTopmostLoop(&L);
  // With these two, the exit phis are the only way out for a value.
  formDedicatedExitBlocks(&L, &DT, &LI, nullptr, /*PreserveLCSSA=*/false);
  formLCSSA(L, DT, &LI, SE);
  verifyClosed(L, DT, LI);
  SmallVector<BasicBlock *, 4> Exits, Followers;
  L.getUniqueExitBlocks(Exits);
  for (BasicBlock *Block : L.blocks())
    for (DomTreeNode *Child : DT.getNode(Block)->children())
      if (!L.contains(Child->getBlock()))
        Followers.push_back(Child->getBlock());

  BasicBlock *Choice = L.getLoopPreheader();
  BasicBlock *Own =
      SplitBlock(Choice, Choice->getTerminator()->getIterator(), &DT, &LI,
                 nullptr, L.getHeader()->getName() + ".entry");
  SmallVector<BasicBlock *, 8> Blocks;
  Loop &Copy = *cloneLoopWithPreheader(Own, Choice, &L, Copies, Suffix, &LI,
                                       &DT, Blocks);
  remapInstructionsInBlocks(Blocks, Copies);
  for (BasicBlock *Block : Blocks)
    for (Instruction &I : *Block)
      if (auto *Assume = dyn_cast<AssumeInst>(&I))
        AC.registerAssumption(Assume);
  // Loop identities must be distinct.
  if (MDNode *ID = L.getLoopID())
    Copy.setLoopID(
        makePostTransformationMetadata(ID->getContext(), ID, {}, {}));
  BasicBlock *Other = Blocks.front();
  ReplaceInstWithInst(
      Choice->getTerminator(),
      BranchInst::Create(When ? Other : Own, When ? Own : Other, Condition));

  for (BasicBlock *Exit : Exits)
    for (PHINode &Phi : Exit->phis()) {
      if (SE)
        SE->forgetLcssaPhiWithNewPredecessor(&L, &Phi);
      for (unsigned I = 0, End = Phi.getNumIncomingValues(); I != End; ++I) {
        Value *From = Copies.lookup(Phi.getIncomingBlock(I));
        Value *Copied = Copies.lookup(Phi.getIncomingValue(I));
        if (From)
          Phi.addIncoming(Copied ? Copied : Phi.getIncomingValue(I),
                          cast<BasicBlock>(From));
      }
    }
  for (BasicBlock *Follower : Followers)
    DT.changeImmediateDominator(Follower, Choice);
  if (SE)
    SE->forgetBlockAndLoopDispositions();
  return Copy;
}
