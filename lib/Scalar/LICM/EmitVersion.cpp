//===- EmitVersion.cpp - The guard and the fast version of a loop ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
///     preheader: steady values; count; if too short, goto original
///     check:     overlap tests; if one fails, goto original
///     fast:      the loop, with the guard's values and its cells in registers
///
/// The guard runs before anything is known, so it freezes what it reads and
/// carries no poison flags.
//
//===----------------------------------------------------------------------===//

#include "Report.h"
#include "Shape.h"
#include "Version.h"
#include "weft/Support/Compat.h"
#include "weft/Support/LoopMarks.h"
#include "llvm/Analysis/InstSimplifyFolder.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;
using namespace weft;
using namespace weft::licm;

namespace {

class GuardBuilder {
public:
  GuardBuilder(Loop &L, const VersionPlan &Plan, ScalarEvolution &SE,
               const Context &C)
      : Plan(Plan), SE(SE), Header(L.getHeader()), Where(L.getStartLoc()),
        Builder(L.getHeader()->getContext(), InstSimplifyFolder(C.DL)),
        Expander(compat::makeExpander(SE, "guard", /*PreserveLCSSA=*/false)) {}

  /// Each appends to \p Block, and returns whether the fast version may run.
  Value *testLength(BasicBlock &Block);
  Value *testOverlap(BasicBlock &Block);

  /// The guard's value for the invariant or steady \p V.
  Value *getValue(Value *V) const {
    Value *Own = Values.lookup(V);
    return Own ? Own : V;
  }

private:
  void begin(BasicBlock &Block);
  void require(Value *Condition) {
    Holds = Builder.CreateAnd(Condition, Holds);
  }
  Value *freeze(Value *V);
  Value *expand(const SCEV *S);
  Value *computeSteady(Instruction &I, const SteadyValue &Steady);
  void computeStage(bool BodyRuns);
  Value *countBackedges();
  Value *getSpan(const SCEV *Step);
  void requireEqual(Value *Left, Value *Right);
  void requireNoWrap(ArrayRef<Widening> Widenings);
  void requireApart(const OverlapTest &Test);

  const VersionPlan &Plan;
  ScalarEvolution &SE;
  BasicBlock *Header;
  DebugLoc Where;
  IRBuilder<InstSimplifyFolder> Builder;
  SCEVExpander Expander;
  DenseMap<Value *, Value *> Values, Frozen;
  ValueToSCEVMapTy Substitutes;
  DenseMap<const SCEV *, Value *> Spans;
  DenseSet<std::tuple<const SCEV *, const SCEV *, unsigned>> Unwrapped;
  Value *Backedges = nullptr;
  Value *Holds = nullptr;
};

} // namespace

void GuardBuilder::begin(BasicBlock &Block) {
  Builder.SetInsertPoint(Block.getTerminator());
  Builder.SetCurrentDebugLocation(Where);
  Holds = Builder.getTrue();
}

Value *GuardBuilder::freeze(Value *V) {
  Value *&Result = Frozen[V];
  if (!Result)
    Result = isGuaranteedNotToBeUndefOrPoison(V)
                 ? V
                 : Builder.CreateFreeze(V, V->getName());
  return Result;
}

Value *GuardBuilder::expand(const SCEV *S) {
  S = SCEVParameterRewriter::rewrite(S, SE, Substitutes);
  return freeze(
      Expander.expandCodeFor(S, S->getType(), Builder.GetInsertPoint()));
}

Value *GuardBuilder::computeSteady(Instruction &I, const SteadyValue &Steady) {
  if (Steady.Known)
    return freeze(Steady.Known);
  if (isa<PHINode>(I))
    return freeze(getValue(Steady.Merged.front()));
  Instruction *Copy = I.clone();
  for (Use &Operand : Copy->operands())
    Operand.set(getValue(Operand));
  Copy->dropPoisonGeneratingAnnotations();
  Copy->dropUBImplyingAttrsAndUnknownMetadata();
  Builder.Insert(Copy, I.getName());
  return isa<LoadInst>(Copy) ? freeze(Copy) : Copy;
}

/// The result is a bound only if what this requires holds.
Value *GuardBuilder::countBackedges() {
  const Repeats &Count = Plan.Count;
  if (Count.Backedges)
    return expand(Count.Backedges);
  const APInt &Step = cast<SCEVConstant>(Count.Index.Step)->getAPInt();
  Value *Start = expand(Count.Index.Start);
  Value *Bound = expand(Count.Bound);
  Value *Stride = Builder.getInt(Step.abs());
  Value *Distance = Step.isNegative() ? Builder.CreateSub(Start, Bound)
                                      : Builder.CreateSub(Bound, Start);
  if (Count.Predicate == CmpInst::ICMP_NE) {
    require(Builder.CreateIsNull(Builder.CreateURem(Distance, Stride)));
    return Builder.CreateUDiv(Distance, Stride);
  }

  require(Builder.CreateICmp(Count.Predicate, Start, Bound));
  bool IsStrict = CmpInst::isStrictPredicate(Count.Predicate);
  if (IsStrict && Step.abs().isOne())
    return Distance;
  // The index must not wrap around as it steps over the bound.
  require(Builder.CreateICmp(Count.Predicate, Bound,
                             Builder.CreateAdd(Bound, Builder.getInt(Step))));
  Value *One = ConstantInt::get(Distance->getType(), 1);
  if (IsStrict)
    Distance = Builder.CreateSub(Distance, One);
  return Builder.CreateAdd(Builder.CreateUDiv(Distance, Stride), One);
}

/// Computes the steady values that need the body to run, or else the others.
void GuardBuilder::computeStage(bool BodyRuns) {
  for (const auto &[I, Steady] : Plan.Assumed.Steady) {
    if (BodyRuns != (Plan.IsTestedFirst && I->getParent() != Header))
      continue;
    Value *Early = computeSteady(*I, Steady);
    Values[I] = Early;
    if (SE.isSCEVable(I->getType()))
      Substitutes[I] = SE.getUnknown(Early);
  }
}

Value *GuardBuilder::testLength(BasicBlock &Block) {
  begin(Block);
  computeStage(/*BodyRuns=*/false);
  Backedges = Builder.CreateZExt(countBackedges(), Builder.getInt64Ty());
  uint64_t Least = Plan.IsTestedFirst ? Plan.MinTrips : Plan.MinTrips - 1;
  require(Builder.CreateICmpULT(
      Builder.CreateSub(Backedges, Builder.getInt64(Least)),
      Builder.getInt64(CountLimit - Least), "long.enough"));
  return Holds;
}

/// How far something with \p Step moves in the whole loop, with its sign.
Value *GuardBuilder::getSpan(const SCEV *Step) {
  Value *&Span = Spans[Step];
  if (!Span) {
    Value *Wide = Builder.CreateSExt(expand(Step), Builder.getInt64Ty());
    require(Builder.CreateICmpULT(
        Builder.CreateAdd(Wide, Builder.getInt64(StepLimit)),
        Builder.getInt64(2 * StepLimit)));
    Span = Builder.CreateMul(Backedges, Wide, "span");
  }
  return Span;
}

void GuardBuilder::requireEqual(Value *Left, Value *Right) {
  // Equal numbers, such as the two zeros, can have different bits.
  if (Type *Ty = Left->getType(); Ty->isFloatingPointTy()) {
    Type *Bits = Builder.getIntNTy(Ty->getPrimitiveSizeInBits());
    Left = Builder.CreateBitCast(Left, Bits);
    Right = Builder.CreateBitCast(Right, Bits);
  }
  require(Builder.CreateICmpEQ(Left, Right, "same"));
}

void GuardBuilder::requireNoWrap(ArrayRef<Widening> Widenings) {
  for (const auto &[Narrow, IsSigned] : Widenings) {
    if (!Unwrapped.insert({Narrow.Start, Narrow.Step, IsSigned}).second)
      continue;
    Type *Wide = Builder.getInt64Ty();
    Value *First = Builder.CreateIntCast(expand(Narrow.Start), Wide, IsSigned);
    Value *Last = Builder.CreateAdd(First, getSpan(Narrow.Step));
    Value *Wrapped = Builder.CreateIntCast(
        Builder.CreateTrunc(Last, Narrow.Start->getType()), Wide, IsSigned);
    require(Builder.CreateICmpEQ(Last, Wrapped, "no.wrap"));
  }
}

/// [A, A + a) meets [B, B + b) if and only if A + a - 1 - B < a + b - 1. That
/// holds modulo 2^64, so neither range needs to lie in any object.
void GuardBuilder::requireApart(const OverlapTest &Test) {
  requireNoWrap(Test.Kept.Widenings);
  requireNoWrap(Test.Other.Widenings);
  const SCEV *Step = Test.Other.Address.Step;
  Value *Span = getSpan(Step);
  Value *Zero = Builder.getInt64(0);
  Value *IsBackward =
      isa<SCEVConstant>(Step)
          ? Builder.getInt1(cast<SCEVConstant>(Step)->getAPInt().isNegative())
          : Builder.CreateICmpSLT(Span, Zero);
  Value *Below = Builder.CreateSelect(IsBackward, Span, Zero);
  Value *Above = Builder.CreateSelect(IsBackward, Zero, Span);

  Value *KeptStart = expand(Test.Kept.Address.Start);
  Value *KeptLast =
      Builder.CreateAdd(KeptStart, Builder.getInt64(Test.Kept.Size - 1));
  Value *Lowest = Builder.CreateAdd(expand(Test.Other.Address.Start), Below);
  Value *Offset = Builder.CreateSub(KeptLast, Lowest);
  Value *Travel = Builder.CreateSub(Above, Below);
  Value *Reach = Builder.CreateAdd(
      Travel, Builder.getInt64(Test.Kept.Size + Test.Other.Size - 1));
  require(Builder.CreateICmpUGE(Offset, Reach, "apart"));
}

Value *GuardBuilder::testOverlap(BasicBlock &Block) {
  begin(Block);
  computeStage(/*BodyRuns=*/true);
  for (const auto &[I, Steady] : Plan.Assumed.Steady)
    for (Value *Merged : Steady.Merged)
      requireEqual(getValue(I), freeze(getValue(Merged)));
  requireNoWrap(Plan.Count.Widenings);
  for (const OverlapTest &Test : Plan.Tests)
    requireApart(Test);
  return Holds;
}

/// Lets \p From skip the tests in \p Check unless \p Condition holds.
static void addShortCut(BasicBlock &From, BasicBlock &Check, Value *Condition,
                        BasicBlock &Original, const Context &C) {
  ReplaceInstWithInst(From.getTerminator(),
                      BranchInst::Create(&Check, &Original, Condition));
  C.DT.insertEdge(&From, &Original);
}

/// Takes out of \p Fast what the guard has made safe.
static void specialize(Loop &Fast, const VersionPlan &Plan,
                       const GuardBuilder &Guard, ValueToValueMapTy &Copies,
                       const Context &C) {
  SmallVector<Cell, 2> Cells = Plan.Cells;
  for (Cell &Each : Cells) {
    Each.Pointer = Guard.getValue(Each.Pointer);
    for (Instruction *&I : Each.Accesses)
      I = cast<Instruction>(Copies[I]);
  }
  // Arithmetic is left to be hoisted, which keeps its flags.
  for (Instruction *I : make_first_range(Plan.Assumed.Steady))
    if (isa<LoadInst, PHINode>(I)) {
      auto *Copy = cast<Instruction>(Copies[I]);
      Copy->replaceAllUsesWith(Guard.getValue(I));
      Copy->eraseFromParent();
    }
  for (const Cell &Each : Cells)
    promoteProvenCell(Fast, Each, C);
}

Loop &licm::emitVersion(Loop &L, const VersionPlan &Plan, ScalarEvolution &SE,
                        const Context &C) {
  reportVersioned(L, Plan.Freed, Plan.MinTrips, C);
  insertPreheader(L, C);
  BasicBlock *Entry = L.getLoopPreheader();
  BasicBlock *Check = SplitBlock(Entry, Entry->getTerminator()->getIterator(),
                                 &C.DT, &C.LI, nullptr, "weft.check");
  Loop *Fast = nullptr;
  {
    // The builder must be gone before what it made is erased.
    GuardBuilder Guard(L, Plan, SE, C);
    Value *IsLong = Guard.testLength(*Entry);
    Value *IsApart = Guard.testOverlap(*Check);
    ValueToValueMapTy Copies;
    Fast = &copyUnder(IsApart, L, ".fast", Copies, C);
    addShortCut(*Entry, *Check, IsLong, *L.getLoopPreheader(), C);
    specialize(*Fast, Plan, Guard, Copies, C);
  }
  for (BasicBlock *Block : {Check, Entry})
    for (Instruction &I : make_early_inc_range(reverse(*Block)))
      if (isInstructionTriviallyDead(&I)) {
        salvageDebugInfo(I);
        I.eraseFromParent();
      }
  addMark(*Fast, VersionedMark);
  addMark(L, OriginalMark);
  return *Fast;
}
