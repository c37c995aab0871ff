//===- Strides.cpp - Which run-time stride is one element -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Strides.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Instructions.h"
#include <numeric>

using namespace llvm;
using namespace weft;

/// Where \p V is declared among its neighbours: its place in a struct, or in
/// the list of arguments.
static std::optional<int64_t> getPosition(Value *V) {
  if (auto *Parameter = dyn_cast<Argument>(V))
    return Parameter->getArgNo();
  auto *Load = dyn_cast<LoadInst>(V);
  if (!Load)
    return std::nullopt;
  int64_t Offset = 0;
  GetPointerBaseWithConstantOffset(Load->getPointerOperand(), Offset,
                                   Load->getDataLayout());
  return Offset;
}

bool weft::isFirstFortranStride(Value *V) {
  // In CFI_cdesc_t: the address, the element's size, 8 bytes of codes, and the
  // first dimension's lower bound and extent.
  constexpr int64_t Offset = 40;
  return isa<LoadInst>(V) && V->getType()->isIntegerTy(64) &&
         getPosition(V) == Offset &&
         cast<LoadInst>(V)->getFunction()->getName().contains("_Q");
}

void weft::assumeUnitStride(Symbols &Names,
                            MutableArrayRef<RawAccess> Accesses) {
  struct Candidate {
    int64_t Position;
    unsigned Parameter;
    int64_t Value;
  };
  std::optional<Candidate> Best;
  std::set<unsigned> Seen;
  bool IsFortran = false;
  for (const RawAccess &A : Accesses)
    for (unsigned Dim = 0; Dim < A.In->getDepth(); ++Dim) {
      Polynomial Stride = A.Offset.getDimCoefficient(Dim);
      if (Stride.isZero())
        continue;
      if (Stride.isConstant())
        return;
      if (Stride.terms().size() != 1 || !Stride.isAffine())
        continue;
      unsigned Parameter = Stride.terms()[0].Factors[0].Index;
      const auto *Leaf =
          dyn_cast_or_null<SCEVUnknown>(Names.Origins.Parameters[Parameter]);
      std::optional<int64_t> Position =
          Leaf ? getPosition(Leaf->getValue()) : std::nullopt;
      if (!Position || IsFortran ||
          Names.involvesOnlySizes(
              getNonNegativeSet(Names.toPwAff(Stride, 0)).params()))
        continue;
      Seen.insert(Parameter);
      // C and C++ declare the stride of columns last.
      IsFortran = isFirstFortranStride(Leaf->getValue());
      if (IsFortran || !Best || *Position > Best->Position)
        Best = {*Position, Parameter, IsFortran ? A.Bytes : 1};
    }
  if (!Best || (!IsFortran && Seen.size() < 2))
    return;
  // The source may have a copy of the loops for the other strides.
  ScalarEvolution &SE = Names.Analyses.SE;
  const SCEV *Stride = Names.Origins.Parameters[Best->Parameter];
  if (SE.isLoopEntryGuardedByCond(
          Names.R.Loops.front(), ICmpInst::ICMP_NE, Stride,
          SE.getConstant(Stride->getType(), Best->Value)) ||
      !Names.assumeEqual(Best->Parameter, Best->Value))
    return;
  for (RawAccess &A : Accesses)
    A.Offset = Names.simplify(A.Offset);
}

void weft::assumeWholeElements(Symbols &Names,
                               MutableArrayRef<RawAccess> Accesses) {
  uint64_t Bytes = 0;
  for (const RawAccess &A : Accesses)
    Bytes = std::gcd<uint64_t>(Bytes, A.Grain);
  for (RawAccess &A : Accesses) {
    for (const Polynomial::Term &T : A.Offset.terms())
      if (T.Factors.size() == 2 && T.Factors[0].Kind == Variable::Parameter &&
          T.Factors[1].Kind == Variable::Dim && isPowerOf2_64(Bytes) &&
          Names.simplify(Polynomial(T.Factors, T.Coefficient)).getContent() %
              Bytes)
        Names.assumeEqual(T.Factors[0].Index,
                          Names.getQuotient(T.Factors[0], Bytes) * Bytes);
    A.Offset = Names.simplify(A.Offset);
  }
}
