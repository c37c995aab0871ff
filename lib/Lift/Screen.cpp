//===- Screen.cpp - Refusals that need no model ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Lift/Region.h"
#include "weft/Support/Compat.h"
#include "weft/Support/Limits.h"
#include "weft/Support/LoopMarks.h"
#include "weft/Support/SourceNames.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace weft;

bool weft::onlySetsErrno(const CallBase &Call) {
  return compat::onlyWritesErrno(Call);
}

static bool canMove(const CallInst &Call) {
  // Hints may be dropped.
  if (isa<AssumeInst, NoAliasScopeDeclInst, MemSetInst, MemCpyInst>(Call))
    return true;
  return (Call.onlyReadsMemory() || onlySetsErrno(Call)) && Call.willReturn() &&
         Call.doesNotThrow() && !Call.isConvergent() && !Call.isInlineAsm() &&
         !Call.cannotDuplicate() && !Call.hasOperandBundles() &&
         !Call.isStrictFP() && !Call.canReturnTwice() &&
         (!Call.getType()->isVoidTy() || Call.onlyReadsMemory());
}

std::optional<Refusal> weft::screen(const Instruction &I) {
  const DebugLoc &Where = I.getDebugLoc();
  if (I.isVolatile() || I.isAtomic())
    return Refusal(Reason::VolatileOrAtomic, {}, Where);
  if (I.isLifetimeStartOrEnd() || isa<AllocaInst>(I))
    return Refusal(Reason::UnsupportedInstruction, "a local variable in memory",
                   Where);
  if (const auto *Call = dyn_cast<CallBase>(&I))
    if (!isa<CallInst>(Call) || !canMove(*cast<CallInst>(Call)))
      return Refusal(Reason::CallHasEffects, describeCallee(*Call), Where);
  if ((I.isTerminator() && !isa<BranchInst>(I)) || I.isEHPad())
    return Refusal(Reason::ControlFlow, {}, Where);
  Type *Ty = isa<StoreInst>(I) ? I.getOperand(0)->getType() : I.getType();
  if (isa<VAArgInst>(I) || Ty->isScalableTy() || Ty->isTargetExtTy() ||
      Ty->isX86_AMXTy() || (!Ty->isVoidTy() && !Ty->isSized()))
    return Refusal(Reason::UnsupportedInstruction, I.getOpcodeName(), Where);
  return std::nullopt;
}

static std::optional<Reason> screenShape(const Loop &L) {
  if (hasMark(L, OriginalMark))
    return Reason::AlreadyOptimized;
  if (hasMark(L, "llvm.loop.isvectorized"))
    return Reason::AlreadyVectorized;
  if (hasUserPragma(L))
    return Reason::UserPragma;
  if (L.hasNoExitBlocks())
    return Reason::UnknownTripCount;
  const BasicBlock *Exiting = L.getExitingBlock();
  if (!Exiting || !L.getExitBlock() ||
      any_of(L, [&](const Loop *Inner) { return Inner->contains(Exiting); }))
    return Reason::EarlyExit;
  if (!L.getLoopLatch())
    return Reason::ControlFlow;
  return std::nullopt;
}

/// Where \p L is left other than by the test on its own line.
static DebugLoc getExitLocation(const Loop &L) {
  DebugLoc Start = L.getStartLoc();
  for (const BasicBlock *Block : L.blocks())
    if (const DebugLoc &At = Block->getTerminator()->getDebugLoc();
        L.isLoopExiting(Block) && describeLine(At) != describeLine(Start))
      return At;
  return Start;
}

std::optional<Refusal> weft::screen(Loop &L, ScalarEvolution &SE) {
  unsigned Size = 0;
  for (const BasicBlock *Block : L.blocks())
    for (const Instruction &I : *Block) {
      if (std::optional<Refusal> Refused = screen(I))
        return Refused;
      if (++Size > limits::Instructions)
        return Refusal(Reason::TooLarge, "instructions");
    }
  SmallVector<Loop *, 4> Loops = L.getLoopsInPreorder();
  if (Loops.size() > limits::Loops)
    return Refusal(Reason::TooLarge, "loops");
  for (const Loop *Inner : Loops) {
    if (Inner->getLoopDepth() - L.getLoopDepth() >= limits::Depth)
      return Refusal(Reason::TooLarge, "levels of loops");
    if (std::optional<Reason> Why = screenShape(*Inner))
      return Refusal(*Why, {},
                     Why == Reason::EarlyExit ? getExitLocation(*Inner)
                                              : Inner->getStartLoc());
  }
  for (const Loop *Inner : Loops)
    if (isa<SCEVCouldNotCompute>(SE.getBackedgeTakenCount(Inner)))
      return Refusal(Reason::UnknownTripCount, {}, Inner->getStartLoc());
  return std::nullopt;
}
