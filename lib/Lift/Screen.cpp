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
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace weft;

bool weft::isComplexArithmetic(const CallBase &Call) {
  const Function *Callee = Call.getCalledFunction();
  return Callee && Callee->isDeclaration() && !Call.isStrictFP() &&
         is_contained({"__mulsc3", "__muldc3", "__divsc3", "__divdc3"},
                      Callee->getName()) &&
         all_of(Call.args(),
                [](const Use &U) { return U->getType()->isFloatingPointTy(); });
}

static bool canMove(const CallInst &Call) {
  // Hints may be dropped.
  if (isa<AssumeInst, NoAliasScopeDeclInst, MemSetInst, MemTransferInst>(
          Call) ||
      isComplexArithmetic(Call))
    return true;
  return (Call.onlyReadsMemory() || compat::onlyWritesErrno(Call)) &&
         Call.willReturn() && Call.doesNotThrow() && !Call.isConvergent() &&
         !Call.isInlineAsm() && !Call.cannotDuplicate() &&
         !Call.hasOperandBundles() && !Call.isStrictFP() &&
         !Call.canReturnTwice() &&
         (!Call.getType()->isVoidTy() || Call.onlyReadsMemory());
}

/// Another function cannot refer to a label that the linker may discard.
static bool holdsLabel(const Value *V) {
  return isa<BlockAddress>(V) ||
         (isa<ConstantExpr, ConstantAggregate>(V) &&
          any_of(cast<User>(V)->operands(), holdsLabel));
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
  if (any_of(I.operands(), holdsLabel))
    return Refusal(Reason::UnsupportedInstruction, "the address of a label",
                   Where);
  Type *Ty = isa<StoreInst>(I) ? I.getOperand(0)->getType() : I.getType();
  if (isa<VAArgInst>(I) || Ty->isScalableTy() || Ty->isTargetExtTy() ||
      Ty->isX86_AMXTy() || (!Ty->isVoidTy() && !Ty->isSized()))
    return Refusal(Reason::UnsupportedInstruction, I.getOpcodeName(), Where);
  return std::nullopt;
}

static std::optional<Reason> screenShape(const Loop &L) {
  if (hasMark(L, OriginalMark))
    return Reason::AlreadyOptimized;
  if (hasMark(L, VectorizedMark))
    return Reason::AlreadyVectorized;
  if (hasUserPragma(L))
    return Reason::UserPragma;
  if (L.hasNoExitBlocks())
    return Reason::UnknownTripCount;
  std::optional<LoopExit> End = getExit(L);
  if (!End || any_of(L, [&](const Loop *Inner) {
        return Inner->contains(End->Exiting);
      }))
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

/// Whether \p L ends when an index reaches some value.
static bool mayBeCounted(const Loop &L, ScalarEvolution &SE) {
  BasicBlock *Exiting = getExit(L)->Exiting;
  if (!isa<SCEVCouldNotCompute>(SE.getExitCount(&L, Exiting)))
    return true;
  auto *Test = dyn_cast<ICmpInst>(
      cast<BranchInst>(Exiting->getTerminator())->getCondition());
  return Test && any_of(Test->operands(), [&](Value *Side) {
           return SCEVExprContains(SE.getSCEV(Side), [&](const SCEV *Part) {
             const auto *Index = dyn_cast<SCEVAddRecExpr>(Part);
             const auto *Leaf = dyn_cast<SCEVUnknown>(Part);
             const auto *Phi =
                 Leaf ? dyn_cast<PHINode>(Leaf->getValue()) : nullptr;
             return (Index && Index->getLoop() == &L) ||
                    (Phi && Phi->getType()->isIntegerTy() &&
                     Phi->getParent() == L.getHeader());
           });
         });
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
    if (!mayBeCounted(*Inner, SE))
      return Refusal(Reason::UnknownTripCount, {}, Inner->getStartLoc());
  return std::nullopt;
}
