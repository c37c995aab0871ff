//===- Footprints.cpp - The bytes that an access can touch ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Footprints.h"
#include "weft/Support/Compat.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;
using namespace weft;
using namespace weft::licm;

/// Nodes in an expression that is worth computing in a guard.
constexpr unsigned MaxExpressionSize = 48;
/// Bits of a byte offset that is bounded by its type alone, as in a table.
constexpr unsigned MaxScatterBits = 21;

bool Footprints::isFixed(const SCEV *S) const {
  return !SCEVExprContains(S, [&](const SCEV *Part) {
    if (const auto *Recurrence = dyn_cast<SCEVAddRecExpr>(Part))
      return Recurrence->getLoop() == &L ||
             !Recurrence->getLoop()->contains(&L);
    const auto *Leaf = dyn_cast<SCEVUnknown>(Part);
    return Leaf && !Assumed.isFixed(Leaf->getValue());
  });
}

bool Footprints::canExpand(const SCEV *S) const {
  // A divisor that is known not to be zero may be so only in the loop.
  return !isa<SCEVCouldNotCompute>(S) &&
         S->getExpressionSize() <= MaxExpressionSize &&
         S->getType()->getIntegerBitWidth() <= 64 &&
         !SCEVExprContains(
             S,
             [](const SCEV *Part) {
               const auto *Quotient = dyn_cast<SCEVUDivExpr>(Part);
               return Quotient && !isa<SCEVConstant>(Quotient->getRHS());
             }) &&
         compat::makeExpander(SE, "").isSafeToExpand(S);
}

/// \p V as an integer expression that a guard can afford, or null.
const SCEV *Footprints::getInteger(Value *V) const {
  if (!SE.isSCEVable(V->getType()))
    return nullptr;
  const SCEV *S = SE.getSCEV(V);
  if (V->getType()->isPointerTy())
    S = SE.getPtrToIntExpr(S, C.DL.getIntPtrType(V->getType()));
  return canExpand(S) ? S : nullptr;
}

/// Splits a sum, or a product of which only one factor moves.
std::optional<Progression> Footprints::splitTerms(const SCEV *S,
                                                  Widenings &Needed) {
  std::optional<Progression> Result;
  for (const SCEV *Operand : S->operands()) {
    std::optional<Progression> Next = split(Operand, Needed);
    if (!Next)
      return std::nullopt;
    if (!Result)
      Result = Next;
    else if (isa<SCEVAddExpr>(S))
      Result = {SE.getAddExpr(Result->Start, Next->Start),
                SE.getAddExpr(Result->Step, Next->Step)};
    else if (Result->Step->isZero() || Next->Step->isZero())
      Result = {SE.getMulExpr(Result->Start, Next->Start),
                SE.getAddExpr(SE.getMulExpr(Result->Step, Next->Start),
                              SE.getMulExpr(Result->Start, Next->Step))};
    else
      return std::nullopt;
  }
  return Result;
}

std::optional<Progression> Footprints::split(const SCEV *S, Widenings &Needed) {
  Type *Ty = S->getType();
  if (isFixed(S))
    return Progression{S, SE.getZero(Ty)};
  if (const auto *Recurrence = dyn_cast<SCEVAddRecExpr>(S)) {
    if (Recurrence->getLoop() != &L || !Recurrence->isAffine() ||
        !isFixed(Recurrence->getStart()) || !isFixed(Recurrence->getOperand(1)))
      return std::nullopt;
    return Progression{Recurrence->getStart(), Recurrence->getOperand(1)};
  }
  if (isa<SCEVAddExpr, SCEVMulExpr>(S))
    return splitTerms(S, Needed);
  if (!isa<SCEVIntegralCastExpr>(S))
    return std::nullopt;

  std::optional<Progression> Inner = split(S->operands().front(), Needed);
  if (!Inner)
    return std::nullopt;
  if (isa<SCEVTruncateExpr>(S))
    return Progression{SE.getTruncateExpr(Inner->Start, Ty),
                       SE.getTruncateExpr(Inner->Step, Ty)};
  // Narrower values wrap on purpose, and wider ones leave the test no room.
  if (!Inner->Start->getType()->isIntegerTy(32))
    return std::nullopt;
  bool IsSigned = isa<SCEVSignExtendExpr>(S);
  Needed.push_back({*Inner, IsSigned});
  return Progression{IsSigned ? SE.getSignExtendExpr(Inner->Start, Ty)
                              : SE.getZeroExtendExpr(Inner->Start, Ty),
                     SE.getSignExtendExpr(Inner->Step, Ty)};
}

std::optional<Footprint>
Footprints::getFootprint(const MemoryLocation &Location) {
  if (!Location.Size.hasValue() || Location.Size.isScalable() ||
      Location.Size.getValue() == 0 ||
      Location.Size.getValue() >= uint64_t(StepLimit) ||
      Location.Ptr->getType()->getPointerAddressSpace() != 0)
    return std::nullopt;
  const SCEV *Address = getInteger(const_cast<Value *>(Location.Ptr));
  if (!Address || !Address->getType()->isIntegerTy(64))
    return std::nullopt;

  const SCEV *Zero = SE.getZero(Address->getType());
  Footprint Result{{Zero, Zero}, int64_t(Location.Size.getValue())};
  for (const SCEV *Term :
       isa<SCEVAddExpr>(Address) ? Address->operands() : ArrayRef(Address)) {
    SmallVector<Widening, 1> Needed;
    std::optional<Progression> Part = split(Term, Needed);
    if (Part) {
      append_range(Result.Widenings, Needed);
    } else {
      ConstantRange Range = SE.getSignedRange(Term);
      if (Range.isEmptySet() || Range.getMinSignedBits() > MaxScatterBits)
        return std::nullopt;
      Part = {SE.getConstant(Range.getSignedMin()), Zero};
      Result.Size +=
          (Range.getSignedMax() - Range.getSignedMin()).getSExtValue();
      Result.IsScattered = true;
    }
    Result.Address = {SE.getAddExpr(Result.Address.Start, Part->Start),
                      SE.getAddExpr(Result.Address.Step, Part->Step)};
  }
  return Result;
}

std::optional<Repeats> Footprints::readExitTest(BasicBlock &Exiting) {
  auto *Branch = dyn_cast<BranchInst>(Exiting.getTerminator());
  auto *Test = Branch ? dyn_cast<ICmpInst>(Branch->getCondition()) : nullptr;
  if (!Test)
    return std::nullopt;
  Repeats Result;
  Result.Predicate = L.contains(Branch->getSuccessor(0))
                         ? Test->getPredicate()
                         : Test->getInversePredicate();
  const SCEV *Index = getInteger(Test->getOperand(0));
  Result.Bound = getInteger(Test->getOperand(1));
  if (!Index || !Result.Bound)
    return std::nullopt;
  if (isFixed(Index)) {
    std::swap(Index, Result.Bound);
    Result.Predicate = CmpInst::getSwappedPredicate(Result.Predicate);
  }
  std::optional<Progression> Moving = split(Index, Result.Widenings);
  const auto *Step = Moving ? dyn_cast<SCEVConstant>(Moving->Step) : nullptr;
  if (!Step || Step->isZero() || Step->getAPInt().isMinSignedValue() ||
      !isFixed(Result.Bound))
    return std::nullopt;
  Result.Index = *Moving;
  bool Approaches =
      Step->getAPInt().isNegative()
          ? ICmpInst::isGT(Result.Predicate) || ICmpInst::isGE(Result.Predicate)
          : ICmpInst::isLT(Result.Predicate) ||
                ICmpInst::isLE(Result.Predicate);
  if (!Approaches && Result.Predicate != CmpInst::ICMP_NE)
    return std::nullopt;
  return Result;
}

std::optional<Repeats> Footprints::getRepeats(bool IsTestedFirst) {
  SmallVector<BasicBlock *, 4> Exiting;
  L.getExitingBlocks(Exiting);
  for (BasicBlock *Block : Exiting) {
    // Any test that every iteration makes gives a bound.
    if (!C.DT.dominates(Block, L.getLoopLatch()) ||
        (IsTestedFirst && Block != L.getHeader()))
      continue;
    // With a second exit, a count may rest on this one being reached.
    const SCEV *Count =
        Exiting.size() == 1 ? SE.getExitCount(&L, Block) : nullptr;
    if (Count && canExpand(Count) && isFixed(Count))
      return Repeats{Count};
    if (std::optional<Repeats> Found = readExitTest(*Block))
      return Found;
  }
  return std::nullopt;
}
