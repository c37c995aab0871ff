//===- Counts.cpp - Trip counts and exits ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// SCEV gives no count for a loop that reloads its bound, or whose index might
/// wrap around before it ends. The exit test is then solved here, under the
/// assumption that its operands keep within their type.
///
//===----------------------------------------------------------------------===//

#include "Indices.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace weft;

/// \p Distance / \p Step, if the guard can see to it that nothing is left over.
Indices::Result Indices::divideEvenly(const Polynomial &Distance, int64_t Step,
                                      const Scope &In) {
  Polynomial Count = Names.getQuotient(Distance, Step);
  Polynomial Rest = Distance - Count * Step;
  if (!Names.assumeInRange(Rest, 0, 0, In) ||
      !Names.assumeInRange(Count, 0, INT64_MAX, In))
    return std::nullopt;
  return Count;
}

/// For a loop that goes on while the pointers of \p Test differ.
Indices::Result Indices::solvePointers(const Loop &L, ICmpInst &Test,
                                       const Scope &Entry) {
  const SCEV *Moving = SE.getSCEV(Test.getOperand(0));
  const SCEV *End = SE.getSCEV(Test.getOperand(1));
  if (isa<SCEVAddRecExpr>(End) && cast<SCEVAddRecExpr>(End)->getLoop() == &L)
    std::swap(Moving, End);
  const auto *Walk = dyn_cast<SCEVAddRecExpr>(Moving);
  if (!Walk || Walk->getLoop() != &L || !Walk->isAffine() ||
      !isa<SCEVConstant>(Walk->getOperand(1)) || Names.isFull())
    return std::nullopt;
  int64_t Step =
      cast<SCEVConstant>(Walk->getOperand(1))->getAPInt().getSExtValue();
  Type *Address = SE.getEffectiveSCEVType(End->getType());
  const SCEV *From = SE.getPtrToIntExpr(Walk->getStart(), Address);
  const SCEV *To = SE.getPtrToIntExpr(End, Address);
  if (!isInt<32>(Step) || Step == 0 || isa<SCEVCouldNotCompute>(From) ||
      isa<SCEVCouldNotCompute>(To) ||
      SCEVExprContains(To, [&](const SCEV *Part) {
        return isa<SCEVAddRecExpr>(Part) && !SE.isLoopInvariant(Part, &L);
      }))
    return std::nullopt;
  const SCEV *Bytes =
      Step > 0 ? SE.getMinusSCEV(To, From) : SE.getMinusSCEV(From, To);
  // An end that is loaded in the loop must not depend on the loop's index.
  Repeating = &L;
  Names.noteSizes(Bytes);
  Result Distance = convertToAffine(Bytes, false, Entry);
  Repeating = nullptr;
  return Distance ? divideEvenly(*Distance, std::abs(Step), Entry) : Distance;
}

/// An affine value that is not negative, or for an equality zero, exactly where
/// \p Test yields \p Expected.
Indices::Result Indices::getMargin(ICmpInst &Test, bool Expected,
                                   const Scope &In) {
  if (!Test.getOperand(0)->getType()->isIntegerTy())
    return std::nullopt;
  bool IsSigned = !Test.isUnsigned();
  Result Left = convertExactly(SE.getSCEV(Test.getOperand(0)), IsSigned, In);
  Result Right = convertExactly(SE.getSCEV(Test.getOperand(1)), IsSigned, In);
  if (!Left || !Right)
    return std::nullopt;
  ICmpInst::Predicate Relation =
      Expected ? Test.getPredicate() : Test.getInversePredicate();
  bool IsLess = ICmpInst::isLT(Relation) || ICmpInst::isLE(Relation);
  return Names.linearize((IsLess ? *Right - *Left : *Left - *Right) -
                         ICmpInst::isStrictPredicate(Relation));
}

Indices::Result Indices::solveExit(const Loop &L, const Scope &Entry,
                                   const Polynomial &First) {
  auto &Branch = *cast<BranchInst>(getExit(L)->Exiting->getTerminator());
  auto *Test = dyn_cast<ICmpInst>(Branch.getCondition());
  bool Stays = L.contains(Branch.getSuccessor(0));
  // An iteration that skips the test goes on however the test would come out.
  if (!Names.Analyses.DT.dominates(Branch.getParent(), L.getLoopLatch()))
    return std::nullopt;
  if (!Test || (Test->isEquality() &&
                Stays == (Test->getPredicate() == ICmpInst::ICMP_EQ)))
    return std::nullopt;
  if (Test->getOperand(0)->getType()->isPointerTy())
    return Test->isEquality() ? solvePointers(L, *Test, Entry) : std::nullopt;

  // The margin is worked out for the first iteration, and then again for all,
  // which assumes that no operand wraps up to the last.
  unsigned Id = Names.N.LoopNames.size(), Dim = Entry.getDepth();
  Loops[&L] = {Id, First};
  Result Margin = getMargin(*Test, Stays, enter(Entry, Id, First, 0));
  if (!Margin || !Margin->isAffine() ||
      Names.involvesDim(
          *Margin - Margin->getDimCoefficient(Dim) * Polynomial::dim(Dim), Dim))
    return std::nullopt;
  int64_t Fall = -Margin->getDimCoefficient(Dim).getConstant();
  Polynomial AtFirst = Margin->substituteDim(Dim, First);
  if (Test->isEquality() && Fall < 0) {
    Fall = -Fall;
    AtFirst = AtFirst * -1;
  }
  if (Fall <= 0 || !isInt<32>(Fall) ||
      Names.getMagnitude(AtFirst, Entry) > SafeMagnitude)
    return std::nullopt;

  Result Count;
  if (Test->isEquality()) {
    Count = divideEvenly(AtFirst, Fall, Entry);
  } else {
    // Unless a test in front of the loop rules it out, the first may be the
    // only iteration however far the bound lies behind.
    Count = Names.getQuotient(AtFirst + Fall, Fall);
    if (Count->isInvariant()
            ? !Names.assumeInRange(*Count, 0, INT64_MAX, Entry)
            : !Names.isZero(Names.getExtremum(false, *Count, 0), Entry))
      Count = Names.getExtremum(true, *Count, 0);
  }
  if (!Count ||
      getMargin(*Test, Stays, enter(Entry, Id, First, *Count)) != Margin)
    return std::nullopt;
  return Count;
}

std::optional<Polynomial> Indices::getSteps(const Loop &L, const Scope &Entry,
                                            const Polynomial &First) {
  const SCEV *Count = SE.getExitCount(&L, getExit(L)->Exiting);
  Symbols::Checkpoint Saved = Names.save();
  if (!isa<SCEVCouldNotCompute>(Count))
    if (Result Steps = getCount(Count, Entry))
      return Steps;
  Names.restore(Saved);
  refill();
  return solveExit(L, Entry, First);
}

bool Indices::assumeCondition(Value *Test, bool Expected, const Scope &In) {
  using namespace PatternMatch;
  // Tests share parts, so each is visited once.
  SmallPtrSet<Value *, 8> Seen;
  SmallVector<Value *, 8> Work = {Test};
  while (!Work.empty()) {
    Value *Part = Names.strip(Work.pop_back_val()), *A = nullptr, *B = nullptr;
    if (!Seen.insert(Part).second)
      continue;
    if (Expected ? match(Part, m_LogicalAnd(m_Value(A), m_Value(B)))
                 : match(Part, m_LogicalOr(m_Value(A), m_Value(B))))
      Work.append({B, A});
    else if (!assumePart(Part, Expected, In))
      return false;
  }
  return true;
}

bool Indices::assumePart(Value *Test, bool Expected, const Scope &In) {
  refill();
  Symbols::Checkpoint Saved = Names.save();
  if (auto *Comparison = dyn_cast<ICmpInst>(Test);
      Comparison && Comparison->isRelational() && !Names.isInvariant(Test))
    if (Result Margin = getMargin(*Comparison, Expected, In);
        Margin && Names.assumeInRange(*Margin, 0, INT64_MAX, In))
      return true;
  Names.restore(Saved);
  // LLVM turns "i < size" into "i != size" if i counts up. To allow a size
  // below the start as well would double the pieces of the context.
  if (auto *Comparison = dyn_cast<ICmpInst>(Test);
      Comparison && Comparison->isEquality() &&
      Comparison->isTrueWhenEqual() != Expected &&
      Comparison->getOperand(0)->getType()->isIntegerTy()) {
    Result Index =
        convertExactly(SE.getSCEV(Comparison->getOperand(0)), true, In);
    Result Size =
        convertExactly(SE.getSCEV(Comparison->getOperand(1)), true, In);
    if (Index && Size && Index->isInvariant())
      std::swap(Index, Size);
    if (Index && Size && !Index->isInvariant() && Size->isInvariant() &&
        *Size != Size->getConstant())
      if (Result Margin = Names.linearize(*Size - *Index - 1);
          Margin && Names.assumeInRange(*Margin, 0, INT64_MAX, In))
        return true;
  }
  Names.restore(Saved);
  std::optional<isl::set> Holds = getCondition(Test, In);
  return Holds && Names.assume((Expected ? In.Domain.subtract(*Holds)
                                         : In.Domain.intersect(*Holds))
                                   .params()
                                   .gist(Names.N.Context)
                                   .complement());
}
