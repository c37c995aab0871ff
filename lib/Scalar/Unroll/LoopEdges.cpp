//===- LoopEdges.cpp - What differs at the ends of a loop -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// An index that moves by a constant step and does not wrap passes a fixed
/// bound once. If the bound is a constant distance from the index's first or
/// last value, the iteration in which that happens is known, and so is the
/// order of the two in all others.
///
/// Distances are taken modulo the type's size, which is enough: whenever the
/// loop that is left runs at all, the crossing lies between two values that the
/// index really takes.
///
//===----------------------------------------------------------------------===//

#include "LoopEdges.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace weft;

/// Bounds are short expressions; a long one is not worth the queries.
constexpr unsigned MaxBoundSize = 32;

/// Instructions looked at behind one wrap-around variable.
constexpr unsigned MaxWrapAroundSteps = 16;

namespace {

/// Rewrites a loop-invariant value by what is known on entry to the loop, so
/// that zext(n - 1), sext(n) - 1 and smax(n, 1) - 1 all become zext(n) - 1.
class EntryForm : public SCEVRewriteVisitor<EntryForm> {
public:
  EntryForm(const Loop &L, ScalarEvolution &SE)
      : SCEVRewriteVisitor(SE), L(L) {}

  const SCEV *visitZeroExtendExpr(const SCEVZeroExtendExpr *Cast) {
    return extend(visit(Cast->getOperand()), Cast->getType(), false);
  }
  const SCEV *visitSignExtendExpr(const SCEVSignExtendExpr *Cast) {
    return extend(visit(Cast->getOperand()), Cast->getType(), true);
  }
  const SCEV *visitSMaxExpr(const SCEVSMaxExpr *Max) {
    const SCEV *Greater = pick(Max, ICmpInst::ICMP_SGE);
    return Greater ? visit(Greater) : Max;
  }
  const SCEV *visitUMaxExpr(const SCEVUMaxExpr *Max) {
    const SCEV *Greater = pick(Max, ICmpInst::ICMP_UGE);
    return Greater ? visit(Greater) : Max;
  }
  /// The index of an enclosing loop; its flags hold only as it is.
  const SCEV *visitAddRecExpr(const SCEVAddRecExpr *Rec) { return Rec; }

private:
  const SCEV *pick(const SCEVMinMaxExpr *Max, ICmpInst::Predicate AtLeast) {
    if (Max->getNumOperands() == 2)
      for (unsigned Side : {0, 1})
        if (SE.isLoopEntryGuardedByCond(&L, AtLeast, Max->getOperand(Side),
                                        Max->getOperand(1 - Side)))
          return Max->getOperand(Side);
    return nullptr;
  }

  /// Whether adding \p Offset to \p Base stays within the type.
  bool canAdd(const SCEV *Base, const APInt &Offset, bool IsSigned) {
    unsigned Bits = Offset.getBitWidth();
    bool IsDown = Offset.isNegative();
    APInt Limit = IsDown ? APInt::getMinValue(Bits) : APInt::getMaxValue(Bits);
    ICmpInst::Predicate Within =
        IsDown ? ICmpInst::ICMP_UGE : ICmpInst::ICMP_ULE;
    if (IsSigned) {
      Limit.flipBit(Bits - 1);
      Within = ICmpInst::getSignedPredicate(Within);
    }
    return SE.isLoopEntryGuardedByCond(&L, Within, Base,
                                       SE.getConstant(Limit - Offset));
  }

  const SCEV *extend(const SCEV *Narrow, Type *Wide, bool IsSigned) {
    const auto *Sum = dyn_cast<SCEVAddExpr>(Narrow);
    if (const auto *Offset =
            Sum ? dyn_cast<SCEVConstant>(Sum->getOperand(0)) : nullptr) {
      const SCEV *Base = SE.getMinusSCEV(Sum, Offset);
      if (canAdd(Base, Offset->getAPInt(), IsSigned))
        return SE.getAddExpr(extend(Base, Wide, IsSigned),
                             SE.getSignExtendExpr(Offset, Wide));
    }
    if (IsSigned && !SE.isLoopEntryGuardedByCond(&L, ICmpInst::ICMP_SGE, Narrow,
                                                 SE.getZero(Narrow->getType())))
      return SE.getSignExtendExpr(Narrow, Wide);
    return SE.getZeroExtendExpr(Narrow, Wide);
  }

  const Loop &L;
};

/// The order that a test relies on.
enum class Order : uint8_t { None, Signed, Unsigned };

/// Where an index passes a bound, counted from one end of the loop.
struct Crossing {
  bool IsAtEnd;
  /// The iterations at that end in which the index is on the odd side.
  unsigned Before;
  /// Whether the two are equal in the iteration next to those.
  bool IsExact;
};

} // namespace

/// \p To minus \p From, if that is a constant on entry to \p L.
static std::optional<APInt> getDistance(const SCEV *From, const SCEV *To,
                                        const Loop &L, ScalarEvolution &SE) {
  const SCEV *Distance = SE.getMinusSCEV(To, From);
  if (isa<SCEVCouldNotCompute>(Distance) ||
      Distance->getExpressionSize() > MaxBoundSize)
    return std::nullopt;
  if (const auto *Known =
          dyn_cast<SCEVConstant>(EntryForm(L, SE).visit(Distance)))
    return Known->getAPInt();
  return std::nullopt;
}

static const APInt &getStep(const SCEVAddRecExpr &Index) {
  return cast<SCEVConstant>(Index.getOperand(1))->getAPInt();
}

/// The last value of \p Index, or null.
static const SCEV *getLast(const SCEVAddRecExpr &Index, ScalarEvolution &SE) {
  const SCEV *Backedges = SE.getBackedgeTakenCount(Index.getLoop());
  if (isa<SCEVCouldNotCompute>(Backedges))
    return nullptr;
  const SCEV *Step = Index.getOperand(1);
  return SE.getAddExpr(Index.getStart(),
                       SE.getMulExpr(Step, SE.getTruncateOrZeroExtend(
                                               Backedges, Step->getType())));
}

static std::optional<Crossing> findCrossing(const SCEVAddRecExpr &Index,
                                            const SCEV *Bound,
                                            unsigned MaxCount,
                                            ScalarEvolution &SE) {
  const Loop &L = *Index.getLoop();
  const APInt &Step = getStep(Index);
  for (bool IsAtEnd : {false, true}) {
    const SCEV *End = IsAtEnd ? getLast(Index, SE) : Index.getStart();
    std::optional<APInt> Inwards =
        End ? getDistance(End, Bound, L, SE) : std::nullopt;
    if (!Inwards)
      continue;
    if (IsAtEnd != Step.isNegative())
      Inwards->negate();
    APInt Steps =
        APIntOps::RoundingUDiv(*Inwards, Step.abs(), APInt::Rounding::UP);
    if (Inwards->isNonNegative() && Steps.ule(MaxCount))
      return Crossing{IsAtEnd, static_cast<unsigned>(Steps.getZExtValue()),
                      Inwards->urem(Step.abs()).isZero()};
  }
  return std::nullopt;
}

/// Whether \p Index only rises or only falls in the order \p In, or without an
/// order, whether it takes no value twice.
static bool isMonotonic(const SCEVAddRecExpr &Index, Order In,
                        ScalarEvolution &SE) {
  const APInt &Step = getStep(Index);
  if (In == Order::None) {
    if (Index.getNoWrapFlags() != SCEV::FlagAnyWrap)
      return true;
    const auto *Most = dyn_cast<SCEVConstant>(
        SE.getConstantMaxBackedgeTakenCount(Index.getLoop()));
    return Most &&
           Most->getAPInt().getActiveBits() + Step.abs().ceilLogBase2() <=
               Step.getBitWidth();
  }
  bool IsSigned = In == Order::Signed;
  if (IsSigned ? Index.hasNoSignedWrap()
               : Index.hasNoUnsignedWrap() && !Step.isNegative())
    return true;
  // A range of less than half the type, which the order does not cut in two.
  ConstantRange Range =
      IsSigned ? SE.getSignedRange(&Index) : SE.getUnsignedRange(&Index);
  APInt Width = IsSigned ? Range.getSignedMax() - Range.getSignedMin()
                         : Range.getUnsignedMax() - Range.getUnsignedMin();
  if (Width.isNonNegative())
    return true;
  // By steps of one, an index that has wrapped ends behind its start.
  const SCEV *Last = getLast(Index, SE);
  if (!Last || !Step.abs().isOne() || !isMonotonic(Index, Order::None, SE))
    return false;
  ICmpInst::Predicate Ahead =
      Step.isNegative() ? ICmpInst::ICMP_ULE : ICmpInst::ICMP_UGE;
  EntryForm Form(*Index.getLoop(), SE);
  return SE.isLoopEntryGuardedByCond(
      Index.getLoop(), IsSigned ? ICmpInst::getSignedPredicate(Ahead) : Ahead,
      Form.visit(Last), Form.visit(Index.getStart()));
}

/// Whether \p Index rises without wrapping up to a crossing at the end. What it
/// does after that is peeled off, as when i + 2 overflows only for i > n - 3.
static bool isRisingUpTo(const SCEVAddRecExpr &Index, const Crossing &Cross,
                         Order In, ScalarEvolution &SE) {
  const auto *Most = dyn_cast<SCEVConstant>(
      SE.getConstantMaxBackedgeTakenCount(Index.getLoop()));
  if (!Most || !Cross.IsAtEnd || In == Order::None || !getStep(Index).isOne() ||
      Most->getAPInt().ult(Cross.Before))
    return false;
  unsigned Bits = getStep(Index).getBitWidth();
  APInt Room = In == Order::Signed ? APInt::getSignedMaxValue(Bits) -
                                         SE.getSignedRangeMax(Index.getStart())
                                   : ~SE.getUnsignedRangeMax(Index.getStart());
  APInt Climb = Most->getAPInt() - Cross.Before;
  return Climb.isIntN(Bits) && Climb.zextOrTrunc(Bits).ule(Room);
}

static Order getOrder(const Instruction &I) {
  bool IsSigned = I.getOpcode() == Instruction::SRem;
  if (const auto *Compare = dyn_cast<ICmpInst>(&I)) {
    if (Compare->isEquality())
      return Order::None;
    IsSigned = Compare->isSigned();
  } else if (const auto *Extreme = dyn_cast<MinMaxIntrinsic>(&I)) {
    IsSigned = Extreme->isSigned();
  }
  return IsSigned ? Order::Signed : Order::Unsigned;
}

static bool isRemainder(const Instruction &I) {
  return I.getOpcode() == Instruction::SRem ||
         I.getOpcode() == Instruction::URem;
}

/// Whether a rising \p Index, in the iterations that are left, stays within
/// [0, Divisor) if it crosses at the end, and else within [Divisor, 2 Divisor).
static bool isWithinOneTurn(const SCEVAddRecExpr &Index, const SCEV *Divisor,
                            const Crossing &Cross, Order In,
                            ScalarEvolution &SE) {
  const Loop &L = *Index.getLoop();
  auto IsNonNegative = [&](const SCEV *S) {
    return In == Order::Unsigned ||
           SE.isLoopEntryGuardedByCond(&L, ICmpInst::ICMP_SGE, S,
                                       SE.getZero(S->getType()));
  };
  if (!getStep(Index).isOne())
    return false;
  if (Cross.IsAtEnd)
    return IsNonNegative(Index.getStart());
  // The loop runs exactly Divisor times, which is not zero if it divides.
  const SCEV *Last = getLast(Index, SE);
  std::optional<APInt> Spare =
      Last
          ? getDistance(SE.getMinusSCEV(Last, Index.getStart()), Divisor, L, SE)
          : std::nullopt;
  return Spare && Spare->isOne() && IsNonNegative(Divisor);
}

/// Whether \p I also gives its usual result if its operands are equal.
static bool isUsualAtEquality(const Instruction &I, bool IsGreater) {
  if (const auto *Compare = dyn_cast<ICmpInst>(&I))
    return Compare->isRelational() &&
           Compare->isTrueWhenEqual() ==
               ICmpInst::compare(APInt(8, IsGreater), APInt(8, !IsGreater),
                                 Compare->getPredicate());
  return !isRemainder(I) || IsGreater;
}

static bool isExitOf(const User *U, const Loop &L) {
  const auto *I = cast<Instruction>(U);
  return I->isTerminator() && L.contains(I) && L.isLoopExiting(I->getParent());
}

bool weft::canBeEdgeTest(const Instruction &I, const Loop &L) {
  const auto *Intrinsic = dyn_cast<IntrinsicInst>(&I);
  if (!isa<ICmpInst, MinMaxIntrinsic>(I) && !isRemainder(I) &&
      !(Intrinsic && Intrinsic->getIntrinsicID() == Intrinsic::usub_sat))
    return false;
  return I.getOperand(0)->getType()->isIntOrPtrTy() &&
         !isa<LoadInst>(I.getOperand(0)) &&
         !all_of(I.users(), [&](const User *U) { return isExitOf(U, L); });
}

std::optional<EdgeTest> weft::matchEdgeTest(Instruction &I, const Loop &L,
                                            unsigned MaxCount,
                                            ScalarEvolution &SE) {
  const SCEV *Moving = SE.getSCEV(I.getOperand(0));
  const SCEV *Bound = SE.getSCEV(I.getOperand(1));
  bool IsSwapped = SE.isLoopInvariant(Moving, &L) && !isRemainder(I);
  if (IsSwapped)
    std::swap(Moving, Bound);
  const auto *Index = dyn_cast<SCEVAddRecExpr>(Moving);
  if (!Index || Index->getLoop() != &L || !Index->isAffine() ||
      !isa<SCEVConstant>(Index->getOperand(1)) ||
      getStep(*Index).isMinSignedValue() ||
      !SE.isAvailableAtLoopEntry(Bound, &L))
    return std::nullopt;

  Order In = getOrder(I);
  std::optional<Crossing> Cross = findCrossing(*Index, Bound, MaxCount, SE);
  if (!Cross || (In == Order::None && !Cross->IsExact) ||
      !(isMonotonic(*Index, In, SE) || isRisingUpTo(*Index, *Cross, In, SE)) ||
      (isRemainder(I) && !isWithinOneTurn(*Index, Bound, *Cross, In, SE)))
    return std::nullopt;
  // Peeling the last iterations replaces the exit test; the first ones do not.
  if (!Cross->IsAtEnd &&
      any_of(I.users(), [&](const User *U) { return isExitOf(U, L); }))
    return std::nullopt;

  bool IsIndexGreater = Cross->IsAtEnd == getStep(*Index).isNegative();
  bool IsGreater = IsIndexGreater != IsSwapped;
  unsigned Count =
      Cross->Before + (Cross->IsExact && !isUsualAtEquality(I, IsGreater));
  if (Count > MaxCount)
    return std::nullopt;
  return EdgeTest{&I, Cross->IsAtEnd, Count, IsGreater};
}

/// The iterations after which \p V follows from inductions and invariants.
static std::optional<unsigned> countUntilSettled(Value *V, const Loop &L,
                                                 unsigned &Steps,
                                                 ScalarEvolution &SE) {
  if (L.isLoopInvariant(V))
    return 0;
  auto *I = cast<Instruction>(V);
  if (++Steps > MaxWrapAroundSteps)
    return std::nullopt;
  if (auto *Phi = dyn_cast<PHINode>(I)) {
    if (Phi->getParent() != L.getHeader())
      return std::nullopt;
    if (SE.isSCEVable(Phi->getType()) &&
        SE.hasComputableLoopEvolution(SE.getSCEV(Phi), &L))
      return 0;
    std::optional<unsigned> Count = countUntilSettled(
        Phi->getIncomingValueForBlock(L.getLoopLatch()), L, Steps, SE);
    return Count ? std::optional(*Count + 1) : std::nullopt;
  }
  // Other arithmetic would leave a recurrence that is no induction.
  if (!isa<TruncInst, ZExtInst, SExtInst, GetElementPtrInst,
           OverflowingBinaryOperator, PossiblyDisjointInst>(I))
    return std::nullopt;
  unsigned Latest = 0;
  for (Value *Operand : I->operands()) {
    std::optional<unsigned> Count = countUntilSettled(Operand, L, Steps, SE);
    if (!Count)
      return std::nullopt;
    Latest = std::max(Latest, *Count);
  }
  return Latest;
}

std::optional<WrapAround> weft::matchWrapAround(PHINode &Phi, const Loop &L,
                                                unsigned MaxCount,
                                                ScalarEvolution &SE) {
  unsigned Steps = 0;
  std::optional<unsigned> Count = countUntilSettled(&Phi, L, Steps, SE);
  if (!Count || *Count == 0 || *Count > MaxCount)
    return std::nullopt;
  return WrapAround{&Phi, *Count};
}
