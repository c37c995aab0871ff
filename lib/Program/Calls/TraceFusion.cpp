//===- TraceFusion.cpp - Cleaning a trace up and fusing it ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The nest engine assumes that no branch to a trap is taken, and its guard
/// proves that for the whole stretch before anything runs. The two empty loops
/// make that stretch the whole trace. So where the guard fails nothing has
/// happened yet, and the original chain can run from its start.
///
//===----------------------------------------------------------------------===//

#include "Flags.h"
#include "Trace.h"
#include "weft/Scalar/EarlyRounding.h"
#include "weft/Support/FixedValues.h"
#include "weft/Support/Recursion.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/InstSimplifyPass.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace weft;

/// Folding a repeated test shows more loads to be repeated.
constexpr unsigned MaxCleanUps = 3;
/// The values behind an operand among which an index is looked for.
constexpr size_t MaxOperandParts = 256;

static bool isTrap(const BasicBlock *Block) {
  return isa<UnreachableInst>(Block->getTerminator());
}

/// The test that ends \p Block and the outcome that it must have, if the other
/// one traps.
static std::pair<Value *, bool> getRequirement(BasicBlock &Block) {
  auto *Branch = dyn_cast<BranchInst>(Block.getTerminator());
  if (!Branch || Branch->isUnconditional() ||
      none_of(successors(&Block), isTrap))
    return {};
  return {Branch->getCondition(), isTrap(Branch->getSuccessor(1))};
}

/// LLVM turns a flag that a loop tests into a phi of the flag and of the value
/// that passes. No iteration follows unless the two are equal.
static void restoreFlag(BasicBlock &Header, const DominatorTree &DT) {
  auto [Test, Outcome] = getRequirement(Header);
  auto *Comparison = dyn_cast_or_null<ICmpInst>(Test);
  auto *Phi =
      Comparison ? dyn_cast<PHINode>(Comparison->getOperand(0)) : nullptr;
  if (!Phi || Phi->getParent() != &Header || Phi->getNumIncomingValues() != 2 ||
      !isa<ConstantInt>(Comparison->getOperand(1)) ||
      Comparison->getPredicate() !=
          (Outcome ? ICmpInst::ICMP_EQ : ICmpInst::ICMP_NE))
    return;
  unsigned Back = DT.dominates(&Header, Phi->getIncomingBlock(1));
  if (DT.dominates(&Header, Phi->getIncomingBlock(Back)) &&
      Phi->getIncomingValue(Back) == Comparison->getOperand(1))
    Phi->replaceAllUsesWith(Phi->getIncomingValue(1 - Back));
}

/// Erases the part of a struct passed by value that its callee never reads.
static void eraseUnread(AllocaInst &Copy) {
  SmallSetVector<Instruction *, 2> Writes;
  for (Use &U : Copy.uses()) {
    if (!isa<MemIntrinsic>(U.getUser()) || U.getOperandNo() != 0)
      return;
    Writes.insert(cast<Instruction>(U.getUser()));
  }
  for (Instruction *Write : Writes)
    Write->eraseFromParent();
  Copy.eraseFromParent();
}

/// None of these passes makes remarks or merges blocks.
void Trace::simplify() {
  auto Run = [&](auto Pass) { AM.invalidate(*F, Pass.run(*F, AM)); };
  EliminateUnreachableBlocks(*F);
  Run(SROAPass(SROAOptions::PreserveCFG));
  for (Instruction &I : make_early_inc_range(F->front()))
    if (auto *Copy = dyn_cast<AllocaInst>(&I))
      eraseUnread(*Copy);
  for (BasicBlock &Block : *F)
    restoreFlag(Block, AM.getResult<DominatorTreeAnalysis>(*F));
  AM.invalidate(*F, PreservedAnalyses::none());
  for (unsigned Round = 0; Round < MaxCleanUps; ++Round) {
    Run(InstSimplifyPass());
    Run(EarlyCSEPass(/*UseMemorySSA=*/true));
    bool Folded = false;
    for (BasicBlock &Block : *F)
      Folded |= ConstantFoldTerminator(&Block, /*DeleteDeadConditions=*/true);
    EliminateUnreachableBlocks(*F);
    AM.invalidate(*F, PreservedAnalyses::none());
    if (!Folded)
      break;
  }
}

/// Whether \p V follows the index of a sweep. Any other value may yet become a
/// constant, when LLVM forwards a store, inlines the caller or unrolls a loop.
static bool followsSweep(const Value &V, const LoopInfo &LI) {
  SmallSetVector<const Value *, 16> Parts;
  Parts.insert(&V);
  for (size_t At = 0; At < std::min(Parts.size(), MaxOperandParts); ++At) {
    const auto *I = dyn_cast<Instruction>(Parts[At]);
    if (!I)
      continue;
    if (isa<PHINode>(I) && I->getType()->isIntOrPtrTy() &&
        LI.isLoopHeader(I->getParent()) && LI.getLoopDepth(I->getParent()) == 1)
      return true;
    Parts.insert(I->value_op_begin(), I->value_op_end());
  }
  return false;
}

/// Removes the fences that can hold back no constant. If the inliner is still
/// to come, nobody knows whether the original calls will see that constant.
std::optional<Refusal> Trace::settleFences(bool IsBeforeInliner) {
  auto IsFence = [](const Value *V) {
    return isa<Instruction>(V) &&
           cast<Instruction>(V)->getMetadata(TraceFenceMark);
  };
  const LoopInfo &LI = AM.getResult<LoopAnalysis>(*F);
  auto MayBeConstant = [&](const Value *V) {
    return IsFence(V) && !followsSweep(*V, LI);
  };
  SmallPtrSet<const Value *, 8> Needed;
  for (Instruction &I : instructions(*F))
    if (mayRoundEarly(I, MayBeConstant))
      for (const Value *Operand : getRoundedOperands(I))
        if (MayBeConstant(Operand))
          Needed.insert(Operand);
  for (Instruction &I : make_early_inc_range(instructions(*F)))
    if (IsFence(&I) && !Needed.contains(&I) &&
        !isFixed(*I.getOperand(0), [](const PHINode &) { return false; })) {
      I.replaceAllUsesWith(I.getOperand(0));
      I.eraseFromParent();
    }
  for (Instruction &I : instructions(*F))
    if (IsBeforeInliner && mayRoundEarly(I, IsFence))
      return refuseEarlyRounding(cast<CallBase>(I));
  return std::nullopt;
}

static bool isFixedInLoops(const Value *V, const LoopInfo &LI,
                           unsigned Depth = 4) {
  const auto *I = dyn_cast<Instruction>(V);
  return !I || !LI.getLoopFor(I->getParent()) ||
         (Depth && !isa<PHINode>(I) &&
          all_of(I->operands(), [&](const Value *Part) {
            return isFixedInLoops(Part, LI, Depth - 1);
          }));
}

/// Arrays at run-time offsets in one allocation, as weft-soa makes them, are
/// one array to the engine. Behind a mask of all ones each is its own, and the
/// guard tests that they do not overlap.
static void separateArrays(Function &F, const LoopInfo &LI) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Start = dyn_cast<GetElementPtrInst>(&I);
    if (!Start || Start->hasAllConstantIndices() ||
        !Start->getType()->isPointerTy() || !isFixedInLoops(Start, LI) ||
        none_of(Start->users(), [&](User *U) {
          // LLVM also sets apart the fixed part of a[n - 1 - i].
          return isa<GetElementPtrInst>(U) &&
                 isa<PHINode, CastInst>(*std::prev(U->op_end())) &&
                 !isFixedInLoops(U, LI);
        }))
      continue;
    IRBuilder<> IR(Start->getNextNode());
    Type *Bits = F.getDataLayout().getIndexType(Start->getType());
    Value *Own =
        IR.CreateIntrinsic(Intrinsic::ptrmask, {Start->getType(), Bits},
                           {Start, Constant::getAllOnesValue(Bits)});
    Start->replaceUsesWithIf(Own, [&](Use &U) { return U.getUser() != Own; });
  }
}

/// Puts a loop of one iteration, which does nothing, in front of \p Before.
static BasicBlock *addEmptyLoop(Instruction &Before, const DebugLoc &Where) {
  BasicBlock *Head = Before.getParent();
  BasicBlock *Body = Head->splitBasicBlock(&Before);
  BasicBlock *Tail = Body->splitBasicBlock(&Before);
  Head->getTerminator()->setDebugLoc(Where);
  Body->getTerminator()->eraseFromParent();
  IRBuilder<> IR(Body);
  IR.SetCurrentDebugLocation(Where);
  PHINode *Index = IR.CreatePHI(IR.getInt64Ty(), 2);
  Value *Stepped = IR.CreateAdd(Index, IR.getInt64(1));
  IR.CreateCondBr(IR.CreateICmpEQ(Stepped, IR.getInt64(1)), Tail, Body);
  Index->addIncoming(IR.getInt64(0), Head);
  Index->addIncoming(Stepped, Body);
  return Body;
}

/// Whether a test reads the first element of an array that a loop stores to.
/// The guard would always find that the two overlap.
static bool testsElement(Function &F) {
  SmallPtrSet<const Value *, 8> Stored;
  for (Instruction &I : instructions(F))
    if (auto *Store = dyn_cast<StoreInst>(&I))
      if (auto *Element =
              dyn_cast<GetElementPtrInst>(Store->getPointerOperand());
          Element && !Element->hasAllConstantIndices())
        Stored.insert(Element->getPointerOperand());
  return any_of(F, [&](BasicBlock &Block) {
    auto *Test = dyn_cast_or_null<CmpInst>(getRequirement(Block).first);
    return Test && any_of(Test->operands(), [&](const Value *Side) {
             return Stored.contains(getLoadStorePointerOperand(Side));
           });
  });
}

static SmallVector<std::string> describeFlagTests(Function &F) {
  SmallVector<std::string> Tests;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    if (auto [Test, Outcome] = getRequirement(*Block); Test)
      if (std::string Text = describeFlagTest(Test, Outcome);
          !Text.empty() && !is_contained(Tests, Text))
        Tests.push_back(Text);
  return Tests;
}

FusionVerdict
Trace::fuse(bool IsBeforeInliner, uint64_t &OperationsLeft,
            function_ref<FusionVerdict(const FusionTrial &)> Engine) {
  simplify();
  // Tests on the path may contradict each other, or what the path stores.
  if (!Done || is_contained(Parts, nullptr) || testsElement(*F))
    return {0, Refusal(Reason::FlagMayChange)};
  if (any_of(instructions(*F), IsaPred<AllocaInst>))
    return {0, Refusal(Reason::UnsupportedInstruction,
                       "a local variable in memory")};
  if (std::optional<Refusal> Refused = settleFences(IsBeforeInliner))
    return {0, Refused};

  FlagTests = describeFlagTests(*F);
  separateArrays(*F, AM.getResult<LoopAnalysis>(*F));
  BasicBlock *Open = addEmptyLoop(F->front().back(), Where);
  Instruction &Rest = *cast<BasicBlock>(Done)->getFirstNonPHIIt();
  BasicBlock *Close = addEmptyLoop(Rest, Where);
  SmallVector<BasicBlock *> Starts;
  for (Value *Start : Parts)
    Starts.push_back(cast<BasicBlock>(Start));
  AM.invalidate(*F, PreservedAnalyses::none());
  // The code has the caller's scopes, which a parallel loop must know of.
  F->setSubprogram(Caller.getSubprogram());
  FusionVerdict Verdict = Engine({*F, Open, Close, Starts, OperationsLeft,
                                  mayPileUp(Caller, AM, IsBeforeInliner)});
  F->setSubprogram(nullptr);
  if (Verdict.Leading < Parts.size())
    return Verdict;

  AM.clear(*F, F->getName());
  Done = Rest.getParent();
  changeToUnreachable(&*Open->getFirstNonPHIIt());
  WeakVH Failure = Open;
  EliminateUnreachableBlocks(*F);
  Fallback = cast_or_null<BasicBlock>(Failure);
  return Verdict;
}
