//===- Indices.cpp - Integers as polynomials of the indices ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Indices.h"
#include "weft/Support/Limits.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace weft;

/// With more in one value, isl's numbers grow so long that its count of
/// operations no longer bounds its time.
constexpr unsigned MaxQuotients = 6;

/// For one expression.
constexpr unsigned MaxSteps = 400;
constexpr unsigned MaxTerms = 32;
constexpr unsigned MaxDegree = limits::Depth;
/// For one condition.
constexpr unsigned MaxPieces = 8;

void Indices::refill() { Budget = MaxSteps; }

std::optional<unsigned> Indices::findDim(const Loop *L, const Scope &In) const {
  auto Known = Loops.find(L);
  if (Known == Loops.end() || !is_contained(In.Loops, Known->second.Id))
    return std::nullopt;
  return find(In.Loops, Known->second.Id) - In.Loops.begin();
}

Scope Indices::addLoop(const Scope &Outer, Binding::LoopOrigin Origin,
                       const Polynomial &First, const Polynomial &Steps) {
  unsigned Id = Names.N.LoopNames.size();
  Names.N.LoopNames.push_back("i" + std::to_string(Id));
  Names.Origins.Loops.push_back(Origin);
  if (Origin.Source)
    Loops[Origin.Source] = {Id, First, Outer.Loops, Steps};
  return enter(Outer, Id, First, Steps);
}

Scope Indices::enter(const Scope &Outer, unsigned Id, const Polynomial &First,
                     const Polynomial &Steps) const {
  unsigned Depth = Outer.getDepth();
  Scope Inner = Outer;
  Inner.Loops.push_back(Id);
  Inner.Magnitudes.push_back(
      std::max(Names.getMagnitude(First, Outer),
               Names.getMagnitude(First + Steps, Outer)));
  Polynomial Index = Polynomial::dim(Depth);
  Inner.Domain = Outer.Domain.add_dims(isl::dim::set, 1);
  for (const Polynomial &Gap : {Index - First, First + Steps - Index})
    Inner.Domain = Inner.Domain.intersect(
        getNonNegativeSet(Names.toPwAff(Gap, Depth + 1)));
  Inner.Domain = Inner.Domain.coalesce();
  return Inner;
}

Indices::Result Indices::convertExactly(const SCEV *S, bool IsSigned,
                                        const Scope &In) {
  Result P = convert(S, In);
  if (!P)
    return P;
  unsigned Bits = S->getType()->getIntegerBitWidth();
  if (P->isConstant() && (IsSigned || Bits < 64)) {
    APInt Value = APInt(64, P->getConstant()).trunc(Bits);
    return IsSigned ? Value.getSExtValue() : int64_t(Value.getZExtValue());
  }
  // Fewer bits than a byte are a mask such as i & 3, which is meant to wrap.
  if (Bits < 8 && !IsSigned) {
    P = Names.linearize(*P);
    if (!P->isAffine() || Names.getMagnitude(*P, In) > SafeMagnitude)
      return std::nullopt;
    return *P - Names.getQuotient(*P, 1 << Bits) * (1 << Bits);
  }
  int64_t Size = int64_t(1) << std::min(Bits - IsSigned, 62U);
  if (!Names.assumeInRange(*P, IsSigned ? -Size : 0, Size - 1, In))
    return std::nullopt;
  return P;
}

Indices::Result Indices::convertToAffine(const SCEV *S, bool IsSigned,
                                         const Scope &In) {
  Result P = convertExactly(S, IsSigned, In);
  if (P)
    P = Names.linearize(*P);
  if (!P || !P->isAffine() || Names.getMagnitude(*P, In) > SafeMagnitude)
    return std::nullopt;
  return P;
}

Indices::Result Indices::convertRecurrence(const SCEVAddRecExpr &S,
                                           const Scope &In) {
  const Loop *L = S.getLoop();
  if (!S.isAffine() || L == Repeating)
    return std::nullopt;
  Result Start = convert(S.getStart(), In), Step = convert(S.getOperand(1), In);
  Result Iteration;
  auto Known = Loops.find(L);
  if (Known == Loops.end() && L->contains(Names.R.Loops.front()) &&
      !Names.isInRegion(L)) {
    Iteration = Names.getParameter(Names.getCounter(L));
  } else if (std::optional<unsigned> Dim = findDim(L, In)) {
    Iteration = Polynomial::dim(*Dim) - Known->second.First;
  } else if (Known != Loops.end() &&
             getCommonDepth(Known->second.Outer, In.Loops) ==
                 Known->second.Outer.size()) {
    // The loop is over, and the value is that of its last iteration.
    Iteration = Known->second.Steps;
  } else if (const SCEV *Last = SE.getBackedgeTakenCount(L);
             !isa<SCEVCouldNotCompute>(Last)) {
    Iteration = convertExactly(Last, false, In);
  }
  if (!Start || !Step || !Iteration)
    return std::nullopt;
  return *Start + *Step * *Iteration;
}

Indices::Result Indices::convertExtremum(const SCEV &S, const Scope &In) {
  bool IsMax = isa<SCEVSMaxExpr, SCEVUMaxExpr>(S);
  bool IsSigned = isa<SCEVSMaxExpr, SCEVSMinExpr>(S);
  Result Best;
  for (const SCEV *Operand : S.operands()) {
    Result Next = convertToAffine(Operand, IsSigned, In);
    if (!Next)
      return std::nullopt;
    if (!Best || !Best->isInvariant() || !Next->isInvariant()) {
      Best = Best ? Names.getExtremum(IsMax, *Best, *Next) : *Next;
      continue;
    }
    // As in max(n, 0): where one side always wins, assume that it does.
    Polynomial Lead = IsMax ? *Next - *Best : *Best - *Next;
    auto GetSet = [&](const Polynomial &P) {
      return getNonNegativeSet(Names.toPwAff(P, 0)).params();
    };
    std::optional<bool> NextWins = Names.askSamples(GetSet(Lead));
    if (!NextWins || !Names.involvesOnlySizes(GetSet(Lead)) ||
        !Names.assume(GetSet(*NextWins ? Lead : Lead * -1))) {
      if (Names.isInvariant(&S))
        return std::nullopt;
      Best = Names.getExtremum(IsMax, *Best, *Next);
    } else if (*NextWins) {
      Best = Next;
    }
  }
  return Best;
}

/// LLVM makes "j == 0 ? 0 : j * n" out of "j * n". A phi is one of its inputs
/// if each other input equals that one wherever it is taken.
Indices::Result Indices::convertMerge(const Value *Phi, const Scope &In,
                                      Value **Base) {
  MergeInputs Inputs = Merges.lookup(Phi);
  SmallVector<Polynomial, 2> Choices;
  SmallVector<Value *, 2> Bases;
  for (auto [Input, Edge] : Inputs) {
    Result P = Base ? convertPointer(Input, *Edge, Bases.emplace_back())
                    : convert(SE.getSCEV(Input), *Edge);
    if (!P || getCommonDepth(In.Loops, Edge->Loops) < Edge->getDepth())
      return std::nullopt;
    Choices.push_back(*P);
  }
  for (const Polynomial &Choice : Choices)
    if (all_equal(Bases) &&
        all_of(zip(Choices, Inputs), [&](const auto &Other) {
          return Names.isZero(Choice - std::get<0>(Other),
                              *std::get<1>(Other).second);
        })) {
      if (Base)
        *Base = Bases.front();
      return Choice;
    }
  return std::nullopt;
}

Indices::Result Indices::convertPointer(Value *Pointer, const Scope &In,
                                        Value *&Base) {
  const SCEV *S = SE.getSCEV(Pointer);
  const auto *Leaf = dyn_cast<SCEVUnknown>(SE.getPointerBase(S));
  Base = Leaf ? Leaf->getValue() : nullptr;
  Result Offset = Leaf ? convert(SE.removePointerBase(S), In) : std::nullopt;
  if (!Offset)
    return Offset;
  Result Start;
  if (Names.strip(Base) != Base)
    Start = convertPointer(Names.strip(Base), In, Base);
  else if (Result Merged = convertMerge(Base, In, &Base))
    Start = Merged;
  else if (auto *Phi = dyn_cast<PHINode>(Base))
    Start = convertStepping(*Phi, In, &Base).value_or(0);
  else
    Start = 0;
  return Start ? Result(*Start + *Offset) : std::nullopt;
}

Indices::Result Indices::convertParts(const SCEV *S, const Scope &In) {
  switch (S->getSCEVType()) {
  case scConstant:
    return cast<SCEVConstant>(S)->getAPInt().getSExtValue();
  case scTruncate:
    return convert(S->operands()[0], In);
  case scZeroExtend:
  case scSignExtend: {
    // Half the values of an unsigned byte or short would fail the guard.
    const SCEV *Operand = S->operands()[0];
    bool IsSigned = isa<SCEVSignExtendExpr>(S);
    if (isa<SCEVUnknown>(Operand) && !IsSigned &&
        Operand->getType()->getIntegerBitWidth() < 32)
      return std::nullopt;
    return convertExactly(Operand, IsSigned, In);
  }
  case scAddExpr:
  case scMulExpr: {
    bool IsSum = isa<SCEVAddExpr>(S);
    if (IsSum && any_of(S->operands(), IsaPred<SCEVPtrToIntExpr>))
      return convertDistance(*S, In);
    Polynomial Total = IsSum ? 0 : 1;
    for (const SCEV *Operand : S->operands()) {
      Result Next = convert(Operand, In);
      if (!Next || Total.terms().size() > MaxTerms)
        return std::nullopt;
      Total = IsSum ? Total + *Next : Total * *Next;
    }
    return Total;
  }
  case scUDivExpr: {
    const auto *Divisor = dyn_cast<SCEVConstant>(S->operands()[1]);
    if (!Divisor || Divisor->isZero() || !Divisor->getAPInt().isIntN(31))
      return std::nullopt;
    Result Dividend = convertToAffine(S->operands()[0], false, In);
    if (!Dividend)
      return std::nullopt;
    return Names.getQuotient(*Dividend, Divisor->getAPInt().getZExtValue());
  }
  case scAddRecExpr:
    return convertRecurrence(*cast<SCEVAddRecExpr>(S), In);
  case scSMaxExpr:
  case scSMinExpr:
  case scUMaxExpr:
  case scUMinExpr:
  case scSequentialUMinExpr:
    return convertExtremum(*S, In);
  case scUnknown: {
    Value *V = cast<SCEVUnknown>(S)->getValue();
    return Names.strip(V) != V ? convert(SE.getSCEV(Names.strip(V)), In)
                               : convertOpaque(V, In);
  }
  default:
    return std::nullopt;
  }
}

Indices::Result Indices::convert(const SCEV *S, const Scope &In) {
  if (Budget == 0 || !S->getType()->isIntegerTy() ||
      S->getType()->getIntegerBitWidth() > 64)
    return std::nullopt;
  --Budget;
  if (Parts.contains(S))
    return Polynomial::dim(Parts.at(S));
  // Each part that is tried would walk all the parts below it.
  if (S->getExpressionSize() > limits::Instructions && Names.isInvariant(S))
    return Names.getParameter(S);
  Symbols::Checkpoint Saved = Names.save();
  Result P = convertParts(S, In);
  if (P && P->terms().size() <= MaxTerms && P->getDegree() <= MaxDegree &&
      Names.countQuotients(*P) <= MaxQuotients)
    return P;
  // What is invariant need not be understood.
  Names.restore(Saved);
  return Names.isInvariant(S) ? Result(Names.getParameter(S)) : std::nullopt;
}

std::optional<Polynomial> Indices::getValue(const SCEV *S, const Scope &In) {
  refill();
  return convert(S, In);
}

std::optional<Polynomial> Indices::getOffset(Value *Pointer, const Scope &In,
                                             Value *&Base) {
  refill();
  return convertPointer(Pointer, In, Base);
}

std::optional<Polynomial> Indices::getCount(const SCEV *S, const Scope &In) {
  refill();
  Result Count = convertToAffine(S, false, In);
  // isl has not yet heard of it if it was a product.
  if (Count && !Names.assumeInRange(*Count, 0, INT64_MAX, In))
    return std::nullopt;
  return Count;
}

std::optional<isl::set> Indices::convertComparison(ICmpInst &Test,
                                                   const Scope &In) {
  if (!Test.getOperand(0)->getType()->isIntegerTy()) {
    // No row is empty.
    Value *A = Test.getOperand(0), *B = Test.getOperand(1);
    if (!Test.isEquality() ||
        (!convertLength(A, B, In) && !convertLength(B, A, In)))
      return std::nullopt;
    isl::set All = Names.N.getUniverse(In.getDepth());
    return Test.isTrueWhenEqual() ? isl::set::empty(All.space()) : All;
  }
  Result Left =
      convertToAffine(SE.getSCEV(Test.getOperand(0)), !Test.isUnsigned(), In);
  Result Right =
      convertToAffine(SE.getSCEV(Test.getOperand(1)), !Test.isUnsigned(), In);
  if (!Left || !Right)
    return std::nullopt;
  ICmpInst::Predicate Relation = Test.getPredicate();
  Polynomial Gap = ICmpInst::isLT(Relation) || ICmpInst::isLE(Relation)
                       ? *Right - *Left
                       : *Left - *Right;
  auto AtLeast = [&](const Polynomial &P, int64_t Least) {
    return getNonNegativeSet(Names.toPwAff(P - Least, In.getDepth()));
  };
  if (Relation == ICmpInst::ICMP_EQ)
    return AtLeast(Gap, 0).intersect(AtLeast(Gap * -1, 0));
  if (Relation == ICmpInst::ICMP_NE)
    return AtLeast(Gap, 1).unite(AtLeast(Gap * -1, 1));
  return AtLeast(Gap, Test.isStrictPredicate());
}

std::optional<isl::set> Indices::convertCondition(Value *Test,
                                                  const Scope &In) {
  using namespace PatternMatch;
  if (Budget == 0)
    return std::nullopt;
  --Budget;
  Test = Names.strip(Test);
  isl::set Universe = Names.N.getUniverse(In.getDepth());
  if (auto *Known = dyn_cast<ConstantInt>(Test))
    return Known->isOne() ? Universe : isl::set::empty(Universe.space());

  Symbols::Checkpoint Saved = Names.save();
  std::optional<isl::set> Holds;
  Value *A = nullptr, *B = nullptr;
  // Where the test is poison, its one use may go either way.
  if (match(Test, m_OneUse(m_Freeze(m_Value(A))))) {
    Holds = convertCondition(A, In);
  } else if (match(Test, m_Not(m_Value(A)))) {
    if (std::optional<isl::set> Fails = convertCondition(A, In))
      Holds = Fails->complement();
  } else if (match(Test, m_LogicalOp(m_Value(A), m_Value(B)))) {
    std::optional<isl::set> Left = convertCondition(A, In);
    if (std::optional<isl::set> Right = convertCondition(B, In); Left && Right)
      Holds = match(Test, m_LogicalAnd()) ? Left->intersect(*Right)
                                          : Left->unite(*Right);
  } else if (auto *Comparison = dyn_cast<ICmpInst>(Test)) {
    Holds = convertComparison(*Comparison, In);
    // A test is better left to run than to cost likely runs their fast version.
    bool IsRisky =
        Holds && Saved.Context.get() != Names.N.Context.get() &&
        Saved.Lengths == Names.getLengths().size() &&
        Names.askSamples(Names.N.Context.gist(Saved.Context)) != true;
    if (IsRisky ||
        (Holds && Names.isInvariant(Test) && !Names.involvesOnlySizes(*Holds)))
      Holds.reset();
  }
  if (Holds && countPieces(Holds->coalesce()) <= MaxPieces)
    return Holds->coalesce();

  Names.restore(Saved);
  if (!Names.isInvariant(Test))
    return std::nullopt;
  Polynomial Flag = Names.getParameter(SE.getZeroExtendExpr(
      SE.getUnknown(Test), Type::getInt64Ty(Test->getContext())));
  return getNonNegativeSet(Names.toPwAff(Flag - 1, In.getDepth()));
}

std::optional<isl::set> Indices::getCondition(Value *Test, const Scope &In) {
  refill();
  return convertCondition(Test, In);
}
