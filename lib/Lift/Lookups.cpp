//===- Lookups.cpp - Reads whose subscripts are not affine ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A read such as `table[pixel]` or `a[min(i, n - 1)]` is an operation of its
/// statement, not an access. That is right if the nest writes nothing that it
/// may read. To let the guard test that, each part of the subscript that is not
/// affine becomes one more index, which takes every value that the part can.
///
//===----------------------------------------------------------------------===//

#include "Indices.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"

using namespace llvm;
using namespace weft;

/// Data with more values than this spans too much for a test of overlap to
/// pass.
constexpr unsigned MaxDataBits = 20;
constexpr unsigned MaxParts = 6;

bool Indices::addPart(const SCEV *S, Lookup &Into, const Scope &In) {
  unsigned Dim = Into.Reach.getDepth();
  if (Parts.size() == MaxParts || !S->getType()->isIntegerTy())
    return false;
  Symbols::Checkpoint Saved = Names.save();
  Polynomial Low, High;
  if (Result Exact = convertToAffine(S, true, In)) {
    if (!Exact->uses(Variable::Atom))
      return true;
    Low = High = *Exact;
    Into.Usual.push_back(Names.getUnclamped(*Exact));
  } else {
    Names.restore(Saved);
    ConstantRange Range = SE.getSignedRange(S);
    if (Range.isEmptySet() || Range.isSizeLargerThan(1 << MaxDataBits) ||
        !Range.getSignedMin().isSignedIntN(32) ||
        !Range.getSignedMax().isSignedIntN(32))
      return false;
    Low = Range.getSignedMin().getSExtValue();
    High = Range.getSignedMax().getSExtValue();
    Into.Usual.emplace_back();
    Into.DataMask |= 1U << Dim;
  }
  Into.Reach = enter(Into.Reach, ~0U, Low, High - Low);
  Parts[S] = Dim;
  return true;
}

bool Indices::findParts(const SCEV *S, Lookup &Into, const Scope &In) {
  if (Budget == 0)
    return false;
  --Budget;
  if (Parts.contains(S) || Names.isInvariant(S))
    return true;
  // The place of a row in its table may not be affine either.
  if (const auto *Leaf = dyn_cast<SCEVUnknown>(S);
      Leaf && S->getType()->isPointerTy()) {
    auto *Load = dyn_cast<LoadInst>(Names.strip(Leaf->getValue()));
    return !Load || findParts(SE.getSCEV(Load->getPointerOperand()), Into, In);
  }
  // Narrow arithmetic is often meant to wrap.
  bool IsLinear = isa<SCEVAddExpr, SCEVMulExpr, SCEVAddRecExpr>(S) ||
                  (isa<SCEVZeroExtendExpr, SCEVSignExtendExpr>(S) &&
                   S->operands()[0]->getType()->getIntegerBitWidth() >= 32);
  if (!IsLinear)
    return addPart(S, Into, In);
  return all_of(S->operands(),
                [&](const SCEV *Part) { return findParts(Part, Into, In); });
}

std::optional<Lookup> Indices::beginLookup(Value *Pointer, const Scope &In) {
  refill();
  Lookup Result{In};
  if (findParts(SE.getSCEV(Pointer), Result, In) && !Parts.empty())
    return Result;
  endLookup();
  return std::nullopt;
}
