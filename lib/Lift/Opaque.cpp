//===- Opaque.cpp - Index arithmetic that SCEV does not see through -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Indices.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace weft;

Indices::Result Indices::convertQuotient(const SCEV *Dividend, int64_t Divisor,
                                         bool RoundsDown, const Scope &In) {
  Result P = convertExactly(Dividend, true, In);
  if (!P || (!RoundsDown && !Names.assumeInRange(*P, 0, INT64_MAX, In)))
    return std::nullopt;
  if (P->isAffine())
    return Names.getQuotient(*P, Divisor);

  // flang turns a stride in bytes into elements only after multiplying by it.
  for (const Polynomial::Term &T : P->terms()) {
    if (T.Factors.size() != 2 || T.Factors[0].Kind != Variable::Parameter ||
        Names.simplify(Polynomial(T.Factors, T.Coefficient)).getContent() %
                Divisor ==
            0)
      continue;
    Polynomial Stride = T.Factors[0];
    if (!Names.assumeEqual(T.Factors[0].Index,
                           Names.getQuotient(Stride, Divisor) * Divisor))
      return std::nullopt;
  }
  Polynomial Multiple = Names.simplify(*P);
  if (Multiple.getContent() % Divisor)
    return std::nullopt;
  return Multiple.divideExactly(Divisor);
}

/// For a choice that comes to the lesser or the greater of its two values.
Indices::Result Indices::convertChoice(SelectInst &Choice, const Scope &In) {
  std::optional<isl::set> Holds = convertCondition(Choice.getCondition(), In);
  auto Convert = [&](Value *V) {
    return Holds ? convertToAffine(SE.getSCEV(V), true, In) : std::nullopt;
  };
  Result A = Convert(Choice.getTrueValue());
  Result B = Convert(Choice.getFalseValue());
  if (!A || !B)
    return std::nullopt;
  Scope Then = In, Else = In;
  Then.Domain = In.Domain.intersect(*Holds);
  Else.Domain = In.Domain.subtract(*Holds);
  for (bool IsMax : {false, true})
    if (Polynomial Value = Names.getExtremum(IsMax, *A, *B);
        Names.isZero(Value - *A, Then) && Names.isZero(Value - *B, Else))
      return Value;
  return std::nullopt;
}

/// For a phi that goes up in each iteration by a value that is reloaded.
Indices::Result Indices::convertStepping(PHINode &Phi, const Scope &In,
                                         Value **Base) {
  const Loop *L = Names.Analyses.LI.getLoopFor(Phi.getParent());
  std::optional<unsigned> Dim = L ? findDim(L, In) : std::nullopt;
  if (!Dim || L->getHeader() != Phi.getParent() ||
      Phi.getNumIncomingValues() != 2)
    return std::nullopt;
  unsigned Back = Phi.getBasicBlockIndex(L->getLoopLatch());
  const SCEV *Gain =
      SE.getMinusSCEV(SE.getSCEV(Phi.getIncomingValue(Back)), SE.getSCEV(&Phi));
  if (isa<SCEVCouldNotCompute>(Gain) || !Names.isInvariant(Gain))
    return std::nullopt;
  Value *Entering = Phi.getIncomingValue(1 - Back), *Own = nullptr;
  Result Start = Base ? convertPointer(Entering, In, Own)
                      : convert(SE.getSCEV(Entering), In);
  Result Step = convert(Gain, In);
  if (!Start || !Step)
    return std::nullopt;
  if (Base)
    *Base = Own;
  return *Start + *Step * (Polynomial::dim(*Dim) - Loops[L].First);
}

Indices::Result Indices::convertOpaque(Value *V, const Scope &In) {
  using namespace PatternMatch;
  if (Names.isInvariant(V))
    return std::nullopt;
  if (auto Known = Contents.find(V); Known != Contents.end()) {
    const auto &[Loaded, Content] = Known->second;
    return getCommonDepth(Loaded->Loops, In.Loops) == Loaded->getDepth()
               ? Result(Content)
               : std::nullopt;
  }
  if (auto *Phi = dyn_cast<PHINode>(V))
    return Merges.contains(Phi) ? convertMerge(Phi, In, nullptr)
                                : convertStepping(*Phi, In, nullptr);
  if (auto *Choice = dyn_cast<SelectInst>(V))
    return convertChoice(*Choice, In);

  Value *Dividend = nullptr;
  uint64_t Amount = 0;
  if (match(V, m_AShr(m_Value(Dividend), m_ConstantInt(Amount))) && Amount < 31)
    return convertQuotient(SE.getSCEV(Dividend), 1 << Amount, true, In);
  const APInt *Divisor = nullptr;
  if (match(V, m_SDiv(m_Value(Dividend), m_APInt(Divisor))) &&
      Divisor->isStrictlyPositive() && Divisor->isIntN(31))
    return convertQuotient(SE.getSCEV(Dividend), Divisor->getSExtValue(),
                           cast<Instruction>(V)->isExact(), In);
  return std::nullopt;
}
