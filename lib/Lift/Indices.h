//===- Indices.h - Integers as polynomials of the indices -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// An integer of w bits becomes a polynomial that equals it modulo 2^w, which
/// needs no assumption and none of LLVM's wrap flags. Only where the exact
/// value matters (an extension, a comparison, a trip count) is the polynomial
/// assumed to stay in the range of the type, for the guard to test.
///
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_LIFT_INDICES_H
#define WEFT_LIB_LIFT_INDICES_H

#include "Symbols.h"

namespace llvm {
class ICmpInst;
class SCEVAddRecExpr;
} // namespace llvm

namespace weft {

class Indices {
public:
  explicit Indices(Symbols &Names) : Names(Names), SE(Names.Analyses.SE) {}

  /// Numbers a new loop inside \p Outer, whose index runs from \p First to
  /// \p First + \p Steps, and yields the scope of its body.
  Scope addLoop(const Scope &Outer, Binding::LoopOrigin Origin,
                const Polynomial &First, const Polynomial &Steps);

  /// The values that a phi takes, each with the iterations in which it does.
  using MergeInputs =
      llvm::SmallVector<std::pair<llvm::Value *, const Scope *>, 2>;
  void addMerge(const llvm::Value *Phi, MergeInputs Inputs) {
    Merges[Phi] = std::move(Inputs);
  }

  /// The bytes from \p Base to \p Pointer. \p Base is set as far as it is
  /// known.
  std::optional<Polynomial> getOffset(llvm::Value *Pointer, const Scope &In,
                                      llvm::Value *&Base);
  /// Modulo the size of its type.
  std::optional<Polynomial> getValue(const llvm::SCEV *S, const Scope &In);
  /// Exactly, as an unsigned number, and affine.
  std::optional<Polynomial> getCount(const llvm::SCEV *S, const Scope &In);
  /// { [indices of In] : \p Test is true }, if that depends on no data.
  std::optional<isl::set> getCondition(llvm::Value *Test, const Scope &In);

  Symbols &Names;

private:
  using Result = std::optional<Polynomial>;

  Result convert(const llvm::SCEV *S, const Scope &In);
  Result convertParts(const llvm::SCEV *S, const Scope &In);
  Result convertExactly(const llvm::SCEV *S, bool IsSigned, const Scope &In);
  Result convertToAffine(const llvm::SCEV *S, bool IsSigned, const Scope &In);
  Result convertRecurrence(const llvm::SCEVAddRecExpr &S, const Scope &In);
  Result convertMerge(const llvm::Value *Phi, const Scope &In,
                      llvm::Value **Base);
  Result convertPointer(llvm::Value *Pointer, const Scope &In,
                        llvm::Value *&Base);
  Result convertExtremum(const llvm::SCEV &S, const Scope &In);
  std::optional<isl::set> convertComparison(llvm::ICmpInst &Test,
                                            const Scope &In);
  std::optional<isl::set> convertCondition(llvm::Value *Test, const Scope &In);

  struct LoopIndex {
    unsigned Id;
    Polynomial First;
  };
  llvm::ScalarEvolution &SE;
  llvm::DenseMap<const llvm::Loop *, LoopIndex> Loops;
  llvm::DenseMap<const llvm::Value *, MergeInputs> Merges;
  /// Expressions share parts, so a walk over one needs its own bound.
  unsigned Budget = 0;
};

} // namespace weft

#endif // WEFT_LIB_LIFT_INDICES_H
