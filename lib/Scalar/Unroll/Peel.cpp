//===- Peel.cpp - Carrying out a peeling ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// LLVM's utility peels the first iterations. It can peel only one last
/// iteration, and only behind one form of exit test, so that is done here:
///
///   if (backedges != 0)
///     do body while (more than one iteration is left);
///   body
///
//===----------------------------------------------------------------------===//

#include "weft/Scalar/Peel.h"
#include "weft/Support/Compat.h"
#include "weft/Support/DebugScopes.h"
#include "weft/Support/LoopMarks.h"
#include "weft/Support/Verify.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

using namespace llvm;
using namespace weft;

/// What an edge test gives in the iterations that are left.
static Value *getUsualResult(const EdgeTest &Edge) {
  Instruction *Test = Edge.Test;
  APInt Left(8, Edge.IsGreater), Right(8, !Edge.IsGreater);
  if (auto *Compare = dyn_cast<ICmpInst>(Test))
    return ConstantInt::getBool(
        Test->getType(),
        ICmpInst::compare(Left, Right, Compare->getPredicate()));
  if (auto *Extreme = dyn_cast<MinMaxIntrinsic>(Test))
    return Test->getOperand(
        !ICmpInst::compare(Left, Right, Extreme->getPredicate()));
  // A remainder and a saturating subtraction agree above the bound.
  if (Edge.IsGreater)
    return IRBuilder<>(Test).CreateNUWSub(Test->getOperand(0),
                                          Test->getOperand(1));
  return isa<IntrinsicInst>(Test) ? Constant::getNullValue(Test->getType())
                                  : Test->getOperand(0);
}

static void decide(const EdgeTest &Edge, ScalarEvolution &SE) {
  SE.forgetValue(Edge.Test);
  Edge.Test->replaceAllUsesWith(getUsualResult(Edge));
}

/// Clones the blocks of \p L behind \p Guard, with the same edges among them.
static void cloneBody(Loop &L, BasicBlock *Guard, ValueToValueMapTy &Map,
                      LoopCopier &Copier) {
  LoopBlocksRPO Order(&L);
  Order.perform(&Copier.LI);
  SmallVector<BasicBlock *> Copies;
  for (BasicBlock *Block : Order) {
    BasicBlock *Copy = CloneBasicBlock(Block, Map, ".last", &Copier.F);
    Copy->moveAfter(Copies.empty() ? L.getLoopLatch() : Copies.back());
    Map[Block] = Copy;
    Copies.push_back(Copy);
    if (Loop *Parent = L.getParentLoop())
      Parent->addBasicBlockToLoop(Copy, Copier.LI);
    BasicBlock *Above = Copier.DT[Block]->getIDom()->getBlock();
    Copier.DT.addNewBlock(Copy, L.contains(Above) ? cast<BasicBlock>(Map[Above])
                                                  : Guard);
  }
  remapInstructionsInBlocks(Copies, Map);
  // A scope declared in the body holds for one iteration only.
  SmallVector<MDNode *> Scopes;
  identifyNoAliasScopesToClone(L.getBlocks(), Scopes);
  cloneAndAdaptNoAliasScopes(Scopes, Copies, Guard->getContext(), "last");
  for (BasicBlock *Copy : Copies)
    for (Instruction &I : *Copy)
      if (auto *Assume = dyn_cast<AssumeInst>(&I))
        Copier.AC.registerAssumption(Assume);
}

/// Makes the code after \p L, and the debugger there, see the copy's values.
static void redirectLiveOuts(Loop &L, BasicBlock *Exit,
                             ValueToValueMapTy &Map) {
  for (PHINode &Phi : Exit->phis()) {
    if (Value *Copy = Map.lookup(Phi.getIncomingValue(0)))
      Phi.setIncomingValue(0, Copy);
    Phi.setIncomingBlock(0, cast<BasicBlock>(Map[L.getLoopLatch()]));
  }
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : *Block)
      for (DbgVariableRecord *Record : compat::findDebugRecords(&I))
        if (!L.contains(Record->getParent()))
          Record->replaceVariableLocationOp(&I, Map[&I], /*AllowEmpty=*/true);
}

/// Puts a copy of the body behind \p L, which is skipped unless \p Enters. The
/// caller must make \p L stop one iteration earlier.
static void appendIteration(Loop &L, Value *Enters, ValueToValueMapTy &Map,
                            LoopCopier &Copier) {
  BasicBlock *Guard = L.getLoopPreheader(), *Latch = L.getLoopLatch();
  BasicBlock *Exit = L.getExitBlock();
  DebugLoc Where = Latch->getTerminator()->getDebugLoc();
  BasicBlock *Preheader = SplitBlock(Guard, Guard->getTerminator(), &Copier.DT,
                                     &Copier.LI, nullptr, "peel.rest");
  cloneBody(L, Guard, Map, Copier);
  auto *Top = cast<BasicBlock>(Map[L.getHeader()]);
  auto *Bottom = cast<BasicBlock>(Map[Latch]);
  auto Branch = [&](BasicBlock *From, BranchInst *New) {
    if (Instruction *Old = From->getTerminator())
      ReplaceInstWithInst(Old, New);
    else
      New->insertInto(From, From->end());
    New->setDebugLoc(Where);
  };

  auto *Done =
      BasicBlock::Create(Top->getContext(), "peel.done", &Copier.F, Top);
  if (Loop *Parent = L.getParentLoop())
    Parent->addBasicBlockToLoop(Done, Copier.LI);
  Latch->getTerminator()->replaceSuccessorWith(Exit, Done);
  Branch(Guard, BranchInst::Create(Preheader, Top, Enters));
  Branch(Done, BranchInst::Create(Top));
  Branch(Bottom, BranchInst::Create(Exit));
  Copier.DT.addNewBlock(Done, Latch);
  Copier.DT.changeImmediateDominator(Exit, Bottom);

  for (PHINode &Phi : L.getHeader()->phis()) {
    auto *Copy = cast<PHINode>(Map[&Phi]);
    for (unsigned Edge : {0, 1}) {
      Copy->setIncomingValue(Edge, Phi.getIncomingValue(Edge));
      Copy->setIncomingBlock(Edge, Phi.getIncomingBlock(Edge) == Latch ? Done
                                                                       : Guard);
    }
  }
  redirectLiveOuts(L, Exit, Map);
  formLCSSA(L, Copier.DT, &Copier.LI, nullptr);
}

/// The operand of the exit test, if it steps by one in the type of the count
/// and so takes no value twice.
static Value *findCounter(const Loop &L, Type *CountType, ScalarEvolution &SE) {
  ICmpInst *Test = L.getLatchCmpInst();
  if (!Test || Test->getOperand(0)->getType() != CountType)
    return nullptr;
  const auto *Rec = dyn_cast<SCEVAddRecExpr>(SE.getSCEV(Test->getOperand(0)));
  if (!Rec || Rec->getLoop() != &L || !Rec->isAffine())
    return nullptr;
  const SCEV *Step = Rec->getOperand(1);
  return Step->isOne() || Step->isAllOnesValue() ? Test->getOperand(0)
                                                 : nullptr;
}

/// A new counter that is zero in the first iteration of \p L.
static Value *addCounter(Loop &L, Type *CountType) {
  Instruction *Back = L.getLoopLatch()->getTerminator();
  PHINode *Counter =
      PHINode::Create(CountType, 2, "peel.index", L.getHeader()->begin());
  Counter->addIncoming(ConstantInt::get(CountType, 0), L.getLoopPreheader());
  Counter->addIncoming(
      IRBuilder<>(Back).CreateNUWAdd(Counter, ConstantInt::get(CountType, 1)),
      Back->getParent());
  return Counter;
}

static void peelLast(Loop &L, const PeelPlan &Plan, LoopCopier &Copier) {
  ScalarEvolution &SE = Copier.SE;
  const SCEV *Count = SE.getBackedgeTakenCount(&L);
  Type *CountType = Count->getType();
  Instruction *Entry = L.getLoopPreheader()->getTerminator();
  auto *Back = cast<BranchInst>(L.getLoopLatch()->getTerminator());
  IRBuilder<> Builder(Entry);
  Builder.SetCurrentDebugLocation(Back->getDebugLoc());

  Value *Backedges, *Counter = nullptr, *Limit = nullptr;
  {
    SCEVExpander Expander = compat::makeExpander(SE, "peel");
    Backedges = Expander.expandCodeFor(Count, CountType, Entry);
    // A bound may be poison if the program ends before the first exit test.
    if (!all_of(L.blocks(), [](const BasicBlock *Block) {
          return isGuaranteedToTransferExecutionToSuccessor(Block);
        }))
      Backedges = Builder.CreateFreeze(Backedges, "peel.backedges");
    else
      Counter = findCounter(L, CountType, SE);
    if (Counter) {
      const SCEV *End =
          cast<SCEVAddRecExpr>(SE.getSCEV(Counter))
              ->evaluateAtIteration(
                  SE.getMinusSCEV(Count, SE.getConstant(CountType, Plan.Last)),
                  SE);
      if (Expander.isSafeToExpandAt(End, Entry))
        Limit = Expander.expandCodeFor(End, CountType, Entry);
    }
  }
  SE.forgetTopmostLoop(&L);
  for (PHINode &Phi : L.getExitBlock()->phis())
    SE.forgetValue(&Phi);

  for (unsigned Done = 0; Done < Plan.Last; ++Done) {
    Builder.SetInsertPoint(L.getLoopPreheader()->getTerminator());
    Builder.SetCurrentDebugLocation(Back->getDebugLoc());
    Value *Enters = Builder.CreateICmpNE(
        Backedges, ConstantInt::get(CountType, Done), "peel.enters");
    ValueToValueMapTy Map;
    appendIteration(L, Enters, Map, Copier);
    // This copy is the odd iteration of each comparison that has only one.
    for (const EdgeTest &Edge : Plan.Tests)
      if (auto *Compare = dyn_cast<ICmpInst>(Edge.Test);
          Compare && Compare->isEquality() && Edge.IsAtEnd &&
          Edge.Count == Done + 1)
        Map[Compare]->replaceAllUsesWith(ConstantInt::getBool(
            Compare->getType(), Compare->isTrueWhenEqual()));
  }

  if (!Limit) {
    Counter = addCounter(L, CountType);
    Builder.SetInsertPoint(L.getLoopPreheader()->getTerminator());
    Limit = Builder.CreateNUWSub(
        Backedges, ConstantInt::get(CountType, Plan.Last), "peel.limit");
  }
  Builder.SetInsertPoint(Back);
  Back->setCondition(Builder.CreateICmp(
      L.contains(Back->getSuccessor(0)) ? ICmpInst::ICMP_NE : ICmpInst::ICMP_EQ,
      Counter, Limit, "peel.test"));
  SE.forgetBlockAndLoopDispositions();
}

/// The induction whose next value decides the back edge, and so is no poison.
static PHINode *findTestedInduction(const Loop &L) {
  if (const ICmpInst *Test = L.getLatchCmpInst())
    for (PHINode &Phi : L.getHeader()->phis())
      if (Phi.getIncomingValueForBlock(L.getLoopLatch()) == Test->getOperand(0))
        return &Phi;
  return nullptr;
}

/// Computes \p Trailing from \p Induction if it follows at a constant distance.
/// Otherwise it stays, as an induction of its own.
static void replaceWrapAround(PHINode &Trailing, PHINode &Induction,
                              ScalarEvolution &SE) {
  Type *Own = Trailing.getType(), *Other = Induction.getType();
  bool IsNarrower = Own->isIntegerTy() && Other->isIntegerTy() &&
                    Own->getIntegerBitWidth() < Other->getIntegerBitWidth();
  if (&Trailing == &Induction || (Own != Other && !IsNarrower))
    return;
  const SCEV *Leading = SE.getSCEV(&Induction);
  const auto *Distance = dyn_cast<SCEVConstant>(
      SE.getMinusSCEV(SE.getSCEV(&Trailing),
                      IsNarrower ? SE.getTruncateExpr(Leading, Own) : Leading));
  if (!Distance)
    return;
  BasicBlock *Header = Trailing.getParent();
  IRBuilder<> Builder(Header, Header->getFirstInsertionPt());
  Value *Computed =
      Own->isPointerTy()
          ? Builder.CreatePtrAdd(&Induction, Distance->getValue())
          : Builder.CreateAdd(Builder.CreateTrunc(&Induction, Own),
                              Distance->getValue());
  SE.forgetValue(&Trailing);
  Computed->takeName(&Trailing);
  Trailing.replaceAllUsesWith(Computed);
}

static void peelFirst(Loop &L, const PeelPlan &Plan, LoopCopier &Copier) {
  // The utility tidies up, which may delete or hoist what the plan names.
  SmallVector<WeakVH> Tests, Phis;
  for (const EdgeTest &Edge : Plan.Tests)
    Tests.emplace_back(Edge.Test);
  for (const WrapAround &Wrap : Plan.WrapArounds)
    Phis.emplace_back(Wrap.Phi);
  verifyClosed(L, Copier.DT, Copier.LI);
  compat::peelFirst(L, Plan.First, Copier.LI, Copier.SE, Copier.DT, Copier.AC);
  for (auto [Edge, Alive] : zip(Plan.Tests, Tests))
    if (!Edge.IsAtEnd && Alive && L.contains(Edge.Test))
      decide(Edge, Copier.SE);

  PHINode *Induction = findTestedInduction(L);
  for (auto [Wrap, Alive] : zip(Plan.WrapArounds, Phis))
    if (Alive && Induction)
      replaceWrapAround(*Wrap.Phi, *Induction, Copier.SE);
}

void weft::peel(Loop &L, const PeelPlan &Plan, LoopCopier &Copier) {
  Copier.noteGrowth((Plan.First + Plan.Last) * Copier.getSize(L));
  // The last go first, so that the first copies are free of their tests.
  if (Plan.Last)
    peelLast(L, Plan, Copier);
  for (const EdgeTest &Edge : Plan.Tests)
    if (Edge.IsAtEnd)
      decide(Edge, Copier.SE);
  if (Plan.First)
    peelFirst(L, Plan, Copier);
  Copier.SE.forgetTopmostLoop(&L);
  addMark(L, PeeledMark);
  giveOwnScopes(L.getBlocks());
  verifyClosed(L, Copier.DT, Copier.LI);
}
