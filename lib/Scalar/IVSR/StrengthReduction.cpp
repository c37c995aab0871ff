//===- StrengthReduction.cpp - Classic induction variable steps -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A basic induction variable is a header phi that advances by a fixed amount.
/// A derived one is any other value that scalar evolution describes as a
/// recurrence of the loop. New variables carry no poison flags: they advance
/// once more than the old expression was evaluated, and may wrap then.
///
//===----------------------------------------------------------------------===//

#include "IVSRSteps.h"

using namespace llvm;
using namespace weft;
using namespace weft::ivsr;

/// New variables in one loop; more would be spilled.
static constexpr unsigned MaxNewVariables = 8;
/// Basic variables that are compared with each other.
static constexpr unsigned MaxVariables = 64;
/// A square needs two additions. A cube would cost more than it saves.
static constexpr unsigned MaxDegree = 2;

namespace {

struct BasicVariable {
  PHINode *Phi;
  /// The value for the next iteration: Phi and one invariant operand.
  Instruction *Next;
  const SCEVAddRecExpr *Recurrence;
};

} // namespace

static const SCEVAddRecExpr *getRecurrence(const Context &C, const Loop &L,
                                           Value *V) {
  if (!C.SE.isSCEVable(V->getType()))
    return nullptr;
  const auto *Recurrence = dyn_cast<SCEVAddRecExpr>(C.SE.getSCEV(V));
  return Recurrence && Recurrence->getLoop() == &L ? Recurrence : nullptr;
}

static SmallVector<BasicVariable> findBasicVariables(const Context &C,
                                                     const Loop &L) {
  SmallVector<BasicVariable> Found;
  for (PHINode &Phi : L.getHeader()->phis()) {
    auto *Next =
        dyn_cast<Instruction>(Phi.getIncomingValueForBlock(L.getLoopLatch()));
    if (!Next || !isa<BinaryOperator, GetElementPtrInst>(Next) ||
        !is_contained(Next->operands(), &Phi) ||
        any_of(Next->operands(), [&](const Value *Operand) {
          return Operand != &Phi && !L.isLoopInvariant(Operand);
        }))
      continue;
    const SCEVAddRecExpr *Recurrence = getRecurrence(C, L, &Phi);
    if (Recurrence && Recurrence->isAffine() && Found.size() < MaxVariables)
      Found.push_back({&Phi, Next, Recurrence});
  }
  return Found;
}

/// Gives the code after the loop the last values in closed form.
static void computeFinalValues(Context &C, Loop &L) {
  for (Instruction *I : getOwnInstructions(L, C.LI)) {
    auto IsOutside = [&](const Use &U) {
      return !L.contains(cast<Instruction>(U.getUser()));
    };
    if (none_of(I->uses(), IsOutside) || !C.SE.isSCEVable(I->getType()) ||
        !C.SE.hasComputableLoopEvolution(C.SE.getSCEV(I), &L))
      continue;
    const SCEV *Final = C.SE.getSCEVAtScope(I, L.getParentLoop());
    if (!C.canExpand(Final, L)) {
      if (!C.SE.hasLoopInvariantBackedgeTakenCount(&L))
        C.reportMissed("final value not computed outside the loop", *I,
                       Reason::UnknownTripCount);
      continue;
    }
    C.reportApplied("final-value", *I,
                    "computed the final value of a variable outside the loop");
    Value *Closed = C.expand(Final, L);
    C.SE.forgetValue(I);
    I->replaceUsesWithIf(Closed, IsOutside);
    C.Unused.emplace_back(I);
  }
  C.sweep();
}

/// Whether the two have the same operands apart from themselves, so that only
/// their flags can make one poison where the other is not.
static bool areTwins(const BasicVariable &A, const BasicVariable &B,
                     const Loop &L) {
  return A.Next->isSameOperationAs(B.Next) &&
         all_of(A.Phi->blocks(),
                [&](const BasicBlock *From) {
                  return L.contains(From) ||
                         A.Phi->getIncomingValueForBlock(From) ==
                             B.Phi->getIncomingValueForBlock(From);
                }) &&
         equal(A.Next->operands(), B.Next->operands(),
               [&](const Value *X, const Value *Y) {
                 return X == A.Phi ? Y == B.Phi : X == Y;
               });
}

/// Replaces \p Gone by \p Kept or its low bits, if they are always equal.
static bool tryMerge(Context &C, Loop &L, const BasicVariable &Kept,
                     const BasicVariable &Gone) {
  Type *Ty = Gone.Phi->getType(), *KeptTy = Kept.Phi->getType();
  bool IsNarrower = Ty->isIntegerTy() && KeptTy->isIntegerTy() &&
                    Ty->getIntegerBitWidth() < KeptTy->getIntegerBitWidth();
  if (Gone.Recurrence != (IsNarrower ? C.SE.getTruncateExpr(Kept.Recurrence, Ty)
                                     : Kept.Recurrence))
    return false;
  bool IsTwin = areTwins(Kept, Gone, L);
  SmallVector<Instruction *> Flagged;
  if (!IsTwin && !C.SE.canReuseInstruction(Kept.Recurrence, Kept.Phi, Flagged))
    return false;

  C.reportApplied("merged", *Gone.Next, "merged two equal induction variables");
  C.SE.forgetValue(Kept.Phi);
  for (Instruction *I : Flagged)
    I->dropPoisonGeneratingAnnotations();
  if (IsTwin) {
    Kept.Next->andIRFlags(Gone.Next);
    if (C.DT.dominates(Gone.Next, Kept.Next)) {
      Kept.Next->moveBefore(*Gone.Next->getParent(), Gone.Next->getIterator());
      Kept.Next->applyMergedLocation(Kept.Next->getDebugLoc(),
                                     Gone.Next->getDebugLoc());
    }
    C.replace(*Gone.Next, Kept.Next);
  }
  IRBuilder<> B(L.getHeader(), L.getHeader()->getFirstInsertionPt());
  B.SetCurrentDebugLocation(Gone.Phi->getDebugLoc());
  C.replace(*Gone.Phi, IsNarrower ? B.CreateTrunc(Kept.Phi, Ty) : Kept.Phi);
  return true;
}

static void mergeVariables(Context &C, Loop &L) {
  SmallVector<BasicVariable> Variables = findBasicVariables(C, L), Kept;
  // The widest first, since it can stand in for the others.
  sort(Variables, [&](const BasicVariable &A, const BasicVariable &B) {
    uint64_t WidthA = C.SE.getTypeSizeInBits(A.Phi->getType());
    uint64_t WidthB = C.SE.getTypeSizeInBits(B.Phi->getType());
    return WidthA != WidthB ? WidthA > WidthB : A.Phi->comesBefore(B.Phi);
  });
  for (const BasicVariable &Variable : Variables)
    if (none_of(Kept, [&](const BasicVariable &Earlier) {
          return tryMerge(C, L, Earlier, Variable);
        }))
      Kept.push_back(Variable);
  C.sweep();
}

static bool canBuild(const Context &C, Loop &L,
                     const SCEVAddRecExpr *Recurrence) {
  return Recurrence->getNumOperands() <= MaxDegree + 1 &&
         all_of(Recurrence->operands(),
                [&](const SCEV *Part) { return C.canExpand(Part, L); });
}

static Value *emitSum(IRBuilderBase &B, Value *Base, Value *Offset,
                      const Twine &Name) {
  return Base->getType()->isPointerTy() ? B.CreatePtrAdd(Base, Offset, Name)
                                        : B.CreateAdd(Base, Offset, Name);
}

static PHINode *buildVariable(Context &C, Loop &L,
                              const SCEVAddRecExpr *Recurrence,
                              const DebugLoc &Where) {
  const SCEV *Difference = Recurrence->getStepRecurrence(C.SE);
  Value *Start = C.expand(Recurrence->getStart(), L);
  Value *Step =
      Recurrence->isAffine()
          ? C.expand(Difference, L)
          : buildVariable(C, L, cast<SCEVAddRecExpr>(Difference), Where);
  PHINode *Phi = PHINode::Create(Start->getType(), 2, "reduced",
                                 L.getHeader()->getFirstNonPHIIt());
  IRBuilder<> B(L.getLoopLatch()->getTerminator());
  B.SetCurrentDebugLocation(Where);
  Value *Next = emitSum(B, Phi, Step, "reduced.next");
  for (BasicBlock *From : predecessors(L.getHeader()))
    Phi->addIncoming(L.contains(From) ? Next : Start, From);
  return Phi;
}

/// The derived variables that contain a product and are wanted for themselves,
/// not only as parts of larger ones.
static SmallVector<std::pair<Instruction *, const SCEVAddRecExpr *>>
findProducts(const Context &C, Loop &L) {
  MapVector<Instruction *, const SCEVAddRecExpr *> Derived;
  for (Instruction *I : getOwnInstructions(L, C.LI)) {
    if (!isa<BinaryOperator, CastInst, GetElementPtrInst>(I) ||
        (I->getOpcode() != Instruction::Mul &&
         none_of(I->operands(), [&](Value *Operand) {
           return Derived.contains(dyn_cast<Instruction>(Operand));
         })))
      continue;
    // A new variable would advance also when the product is skipped.
    if (!C.Options.Force && !C.runsEveryIteration(*I, L))
      continue;
    const SCEVAddRecExpr *Recurrence = getRecurrence(C, L, I);
    if (Recurrence && canBuild(C, L, Recurrence))
      Derived.insert({I, Recurrence});
  }
  SmallVector<std::pair<Instruction *, const SCEVAddRecExpr *>> Wanted;
  for (const auto &Entry : Derived)
    if (any_of(Entry.first->users(), [&](User *U) {
          return !Derived.contains(cast<Instruction>(U));
        }))
      Wanted.push_back(Entry);
  return Wanted;
}

static void reduceProducts(Context &C, Loop &L) {
  SmallVector<std::pair<PHINode *, const SCEVAddRecExpr *>> Built;
  for (const auto &Product : findProducts(C, L)) {
    auto [I, Recurrence] = Product;
    // Neighbours, such as a[k * i] and a[k * i + 1], share a variable.
    auto GetOffset = [&](const SCEVAddRecExpr *From) {
      return From->getType() == Product.second->getType()
                 ? dyn_cast<SCEVConstant>(
                       C.SE.getMinusSCEV(Product.second, From))
                 : nullptr;
    };
    auto *Near =
        find_if(Built, [&](const auto &Old) { return GetOffset(Old.second); });
    if (Near == Built.end() && Built.size() == MaxNewVariables) {
      C.reportMissed("multiplication not replaced", *I,
                     Refusal(Reason::TooLarge, "induction variables"));
      continue;
    }
    C.reportApplied("reduced", *I,
                    "replaced a multiplication of the index with an addition");
    if (Near == Built.end())
      Near = &Built.emplace_back(
          buildVariable(C, L, Recurrence, I->getDebugLoc()), Recurrence);
    IRBuilder<> B(I);
    ConstantInt *Offset = GetOffset(Near->second)->getValue();
    C.replace(*I, Offset->isZero()
                      ? Near->first
                      : emitSum(B, Near->first, Offset, "reduced.near"));
  }
  C.sweep();
}

static bool servesOnly(const BasicVariable &V, const Value *Test) {
  auto IsOwn = [&](const User *U) {
    return U == Test || U == V.Phi || U == V.Next;
  };
  return all_of(V.Phi->users(), IsOwn) && all_of(V.Next->users(), IsOwn);
}

/// Whether \p V takes \p Count + 1 different values before it repeats one.
static bool canEndLoop(const Context &C, const BasicVariable &V,
                       const SCEV *Count) {
  const auto *Step =
      dyn_cast<SCEVConstant>(V.Recurrence->getStepRecurrence(C.SE));
  // Without its flag, a disjoint "or" no longer adds.
  return Step && !isa<PossiblyDisjointInst>(V.Next) &&
         !C.F.getDataLayout().isNonIntegralPointerType(V.Phi->getType()) &&
         C.SE.getUnsignedRangeMax(Count).getActiveBits() +
                 Step->getAPInt().countr_zero() <=
             Step->getAPInt().getBitWidth();
}

static void moveExitTest(Context &C, Loop &L, BranchInst &Exit,
                         const BasicVariable &V, const SCEV *Count) {
  auto *Old = cast<Instruction>(Exit.getCondition());
  C.reportApplied("exit-test", *Old,
                  "rewrote the exit test, so that its counter is not needed");
  ConstantInt *Step =
      cast<SCEVConstant>(V.Recurrence->getStepRecurrence(C.SE))->getValue();
  Value *Steps = C.expand(Count, L);
  // The loop now branches on this variable, which must never be poison.
  BasicBlock *Before = L.getLoopPreheader();
  Value *Start = C.hoist(V.Phi->getIncomingValueForBlock(Before), L);
  C.SE.forgetLoop(&L);
  V.Phi->setIncomingValueForBlock(Before, Start);
  V.Next->dropPoisonGeneratingFlags();

  IRBuilder<> B(C.enter(L));
  bool HasAdvanced = C.DT.dominates(V.Next, &Exit);
  Value *Span = B.CreateMul(B.CreateZExtOrTrunc(Steps, Step->getType()), Step);
  Value *Limit =
      emitSum(B, Start, HasAdvanced ? B.CreateAdd(Span, Step) : Span, "limit");
  B.SetInsertPoint(&Exit);
  B.SetCurrentDebugLocation(Old->getDebugLoc());
  Exit.setCondition(B.CreateICmp(
      L.contains(Exit.getSuccessor(0)) ? CmpInst::ICMP_NE : CmpInst::ICMP_EQ,
      HasAdvanced ? V.Next : V.Phi, Limit, "exit.test"));
  C.Unused.emplace_back(Old);
  C.sweep();
}

/// Removes a counter that only ends the loop, if another variable can do that.
static void rewriteExitTest(Context &C, Loop &L) {
  SmallVector<BasicVariable> Variables = findBasicVariables(C, L);
  SmallVector<BasicBlock *> Exiting;
  L.getExitingBlocks(Exiting);
  for (BasicBlock *Block : Exiting) {
    auto *Exit = dyn_cast<BranchInst>(Block->getTerminator());
    auto *Test = Exit ? dyn_cast<ICmpInst>(Exit->getCondition()) : nullptr;
    if (!Test || !Test->hasOneUse() || C.LI.getLoopFor(Block) != &L ||
        none_of(Variables, [&](const BasicVariable &V) {
          return servesOnly(V, Test) && !servesOnly(V, nullptr);
        }))
      continue;
    const SCEV *Count = C.SE.getExitCount(&L, Block);
    if (!C.canExpand(Count, L))
      continue;
    for (const BasicVariable &V : Variables)
      if (!servesOnly(V, Test) && canEndLoop(C, V, Count)) {
        moveExitTest(C, L, *Exit, V, Count);
        return;
      }
  }
}

void ivsr::reduceInductions(Context &C, Loop &L) {
  if (!L.getLoopLatch() || !canEnter(L))
    return;
  mergeVariables(C, L);
  if (C.isForSize(L))
    return;
  computeFinalValues(C, L);
  reduceProducts(C, L);
  rewriteExitTest(C, L);
}
