//===- Samples.cpp - Likely values of the parameters ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Symbols.h"
#include "weft/Support/Limits.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include <cmath>

using namespace llvm;
using namespace weft;

void Symbols::noteSizes(const Loop &L) {
  ScalarEvolution &SE = Analyses.SE;
  Instruction *Branch = getExit(L)->Exiting->getTerminator();
  const SCEV *Count = SE.getExitCount(&L, Branch->getParent());
  if (!isa<SCEVCouldNotCompute>(Count))
    return noteSizes(Count);
  auto *Test = dyn_cast<ICmpInst>(cast<BranchInst>(Branch)->getCondition());
  if (!Test || !Test->getOperand(0)->getType()->isIntegerTy())
    return;
  for (unsigned Side : {0, 1}) {
    const SCEV *Index = SE.getSCEV(Test->getOperand(Side));
    SCEVExprContains(Index, [&](const SCEV *Part) {
      const auto *Own = dyn_cast<SCEVAddRecExpr>(Part);
      if (!Own || Own->getLoop() != &L)
        return false;
      bool Rises = !SE.isKnownNegative(Own->getOperand(1));
      noteSizes(SE.getSCEV(Test->getOperand(1 - Side)), Rises);
      noteSizes(Index, !Rises);
      return true;
    });
  }
}

void Symbols::noteSizes(const SCEV *Count, bool IsUpper) {
  // In "hi - min(lo, hi - 1)", the second hi only covers the empty case. So
  // what stands in a minimum or maximum counts only if it stands nowhere else.
  struct Part {
    const SCEV *S;
    bool IsUpper;
  };
  ScalarEvolution &SE = Analyses.SE;
  SmallVector<Part> Work = {{Count, IsUpper}}, Later;
  DenseMap<const SCEV *, uint8_t> Settled, Found;
  auto Note = [&](const SCEV *S, bool IsUpper) {
    uint8_t Bit = IsUpper ? Upper : Lower;
    if (Settled.contains(S) || Found[S] & Bit)
      return false;
    Found[S] |= Bit;
    Roles[S] |= Bit;
    return true;
  };
  while (!Work.empty() || !Later.empty()) {
    if (Work.empty()) {
      Settled = Found;
      std::swap(Work, Later);
    }
    auto [S, IsUpper] = Work.pop_back_val();
    bool IsInvariant = isInvariant(S);
    if (IsInvariant)
      S = canonicalize(S);
    // A huge invariant becomes one parameter, whatever its parts.
    if (!Note(S, IsUpper) ||
        (IsInvariant && S->getExpressionSize() > limits::Instructions))
      continue;
    ArrayRef<const SCEV *> Operands = S->operands();
    if (const auto *Recurrence = dyn_cast<SCEVAddRecExpr>(S)) {
      if (!isInRegion(Recurrence->getLoop()))
        Note(getCounter(Recurrence->getLoop()),
             IsUpper != SE.isKnownNegative(Operands[1]));
      Operands = Operands.take_front();
    }
    if (isa<SCEVMulExpr>(S))
      IsUpper ^= SE.isKnownNegative(Operands[0]);
    for (const SCEV *Operand : Operands)
      (isa<SCEVMinMaxExpr>(S) ? Later : Work).push_back({Operand, IsUpper});
  }
}

void Symbols::noteStride(const Polynomial &Value) {
  for (const Polynomial::Term &T : Value.terms())
    for (Variable V : T.Factors)
      if (const SCEV *Origin = Origins.Parameters[V.Index])
        Roles[Origin] |= Stride;
}

bool Symbols::isSize(unsigned Position) const {
  const std::optional<Polynomial> &Definition =
      N.Parameters[Position].Definition;
  if (!Definition)
    return Roles.lookup(Origins.Parameters[Position]) & Both;
  return all_of(Definition->terms(), [&](const Polynomial::Term &T) {
    return all_of(T.Factors, [&](Variable V) { return isSize(V.Index); });
  });
}

bool Symbols::involvesOnlySizes(const isl::set &Set) const {
  isl::set Aligned = Set.align_params(N.getSpace(0));
  return all_of(seq<unsigned>(N.Parameters.size()), [&](unsigned Position) {
    return isSize(Position) ||
           isl_set_involves_dims(Aligned.get(), isl_dim_param, Position, 1) ==
               isl_bool_false;
  });
}

/// A size at which the largest array has millions of elements.
static int64_t estimateSize(const Nest &N) {
  constexpr int64_t ByRank[] = {1 << 22, 1 << 22, 1500, 300, 64};
  unsigned Rank = 0;
  for (const Array &A : N.Arrays)
    if (A.Kind == Array::Memory)
      Rank = std::max(Rank, A.Rank);
  unsigned Depth = 0;
  for (const Statement &S : N.Statements)
    Depth = std::max(Depth, S.getDepth());
  // Loops over pairs of elements are seldom as long as a single sweep.
  constexpr int64_t ForPairs = 20000;
  int64_t Size = ByRank[std::min<size_t>(Rank, std::size(ByRank) - 1)];
  return Depth > 1 ? std::min(Size, ForPairs) : Size;
}

int64_t Symbols::guess(unsigned Position, Sample Kind) const {
  // By sample. Two sizes compare differently in each, and only Small is even.
  auto Pick = [&](std::array<int64_t, 4> Values) {
    return Values[static_cast<unsigned>(Kind)];
  };
  int64_t Size = estimateSize(N), Skew = 2 * int64_t(Position);
  uint8_t Uses = Roles.lookup(Origins.Parameters[Position]);
  constexpr int64_t UsualWindow = 9;
  if (Uses & Window)
    return UsualWindow;
  // A distance between pointers is in bytes, and is divided to give a count.
  int64_t Scale = 1;
  const SCEV *Origin = Origins.Parameters[Position];
  if (!Origin || SCEVExprContains(Origin, IsaPred<SCEVPtrToIntExpr>))
    for (const Parameter &P : N.Parameters)
      if (P.Definition &&
          (*P.Definition - Polynomial::parameter(Position)).isConstant())
        Scale = P.Divisor;
  if ((Uses & Both) == Upper)
    return Scale * Pick({16, (1 << 20) + 1 - Skew, 1003 + Skew, Size});
  if ((Uses & Both) == Both)
    return Pick({3, 1001, 64, std::max<int64_t>(Size / 8, 5)});
  if (Uses == Stride)
    return Pick({32, 1 << 22, 2001, Size});
  return Uses & Lower ? Pick({0, 3, 1, 0}) : Pick({1, 7, 2, 1});
}

std::vector<int64_t> Symbols::getSample(Sample Kind) const {
  std::vector<int64_t> Values;
  for (auto [Position, P] : enumerate(N.Parameters)) {
    double Value = guess(Position, Kind);
    if (P.Definition)
      Value = std::floor(P.Definition->evaluate([&](Variable V) -> double {
        return Values[V.Index];
      }) / P.Divisor);
    else if (const SCEV *Origin = Origins.Parameters[Position];
             isa_and_nonnull<SCEVMinMaxExpr>(Origin))
      Value = std::min(
          Value, Analyses.SE.getSignedRangeMax(Origin).signedRoundToDouble());
    Values.push_back(
        std::clamp<double>(Value, -P.Limit, P.Limit - (P.Limit > 1)));
  }
  // A stride that is assumed to be a constant must cost as one.
  for (const auto &[Position, Value] : Equalities)
    if (Value.isConstant())
      Values[Position] = Value.getConstant();
  return Values;
}

std::optional<bool> Symbols::askSamples(const isl::set &Holds) const {
  auto Ask = [&](Sample Kind) {
    return !isEmpty(N.fixAllParameters(Holds, getSample(Kind)));
  };
  bool Answer = Ask(Sample::Small);
  if (Ask(Sample::Large) == Answer && Ask(Sample::Mixed) == Answer)
    return Answer;
  return std::nullopt;
}

/// How many loops, at the parameters \p Values, run over a short window that an
/// outer loop moves a long way.
static unsigned countWindows(const Nest &N, ArrayRef<int64_t> Values) {
  constexpr int64_t Short = 24;
  unsigned Count = 0;
  for (const Statement &S : N.Statements) {
    isl::set Domain;
    auto IsShort = [&](const Polynomial &P) {
      if (Domain.is_null())
        Domain = N.fixParameters(S.Domain, Values);
      isl::aff Function = N.toAff(P, S.getDepth());
      return getMaximum(Domain, Function).value_or(INT32_MAX) -
                 getMinimum(Domain, Function).value_or(0) <
             Short;
    };
    unsigned Moving = S.Target.getDimMask();
    for (unsigned Inner = 1; Inner < S.getDepth(); ++Inner)
      for (unsigned Outer = 0; Outer < Inner; ++Outer) {
        if (Moving >> Inner & 1 || !(Moving >> Outer & 1))
          continue;
        bool AreAdded = any_of(N.getAccesses(S), [&](const AccessUse &Use) {
          return any_of(Use.Element.Subscripts, [&](const Polynomial &P) {
            return P.getDimMask() >> Inner & 1 && P.getDimMask() >> Outer & 1;
          });
        });
        Count += IsShort(Polynomial::dim(Inner) -
                         (AreAdded ? 0 : Polynomial::dim(Outer))) &&
                 !IsShort(Polynomial::dim(Outer));
      }
  }
  return Count;
}

void Symbols::setEstimates() {
  // The size of a filter is small beside that of its signal.
  if (any_of(N.Statements, [](const Statement &S) {
        return S.Target.getDimMask() + 1 != 1U << S.getDepth() &&
               S.Target.getDimMask();
      })) {
    unsigned Windows = countWindows(N, getSample(Sample::Estimate));
    for (auto [Position, Origin] : enumerate(Origins.Parameters)) {
      if (!Origin || !isSize(Position))
        continue;
      uint8_t Before = std::exchange(Roles[Origin], Roles[Origin] | Window);
      unsigned Now = countWindows(N, getSample(Sample::Estimate));
      if (Now <= Windows)
        Roles[Origin] = Before;
      Windows = std::max(Windows, Now);
    }
  }
  for (auto [P, Value] : zip(N.Parameters, getSample(Sample::Estimate)))
    P.Estimate = Value;
}
