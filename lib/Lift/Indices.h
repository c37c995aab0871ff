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
class PHINode;
class SCEVAddRecExpr;
class SelectInst;
} // namespace llvm

namespace weft {

/// The place in a table that a pointer was loaded from.
struct TableEntry {
  llvm::Value *Table;
  Polynomial Offset;
  llvm::SmallVector<llvm::LoadInst *, 1> Loads;
};

/// A row of a jagged array, with the loads of its pointer.
struct Row {
  RowSource Of;
  Polynomial Index;
  llvm::SmallVector<llvm::LoadInst *, 1> Loads;
};

struct Lookup {
  /// The scope of the read, with one more index for each part of its address
  /// that is not affine.
  Scope Reach;
  /// For each of those, its value where no minimum or maximum clamps it.
  llvm::SmallVector<std::optional<Polynomial>, 2> Usual = {};
  /// The indices that stand for data.
  unsigned DataMask = 0;
};

class Indices {
public:
  explicit Indices(Symbols &Names) : Names(Names), SE(Names.Analyses.SE) {}

  /// Numbers a new loop inside \p Outer, whose index runs from \p First to
  /// \p First + \p Steps, and yields the scope of its body.
  Scope addLoop(const Scope &Outer, Binding::LoopOrigin Origin,
                const Polynomial &First, const Polynomial &Steps);

  /// That scope, for a loop that has the number \p Id.
  Scope enter(const Scope &Outer, unsigned Id, const Polynomial &First,
              const Polynomial &Steps) const;

  /// How often \p L goes round, if its index starts at \p First.
  std::optional<Polynomial> getSteps(const llvm::Loop &L, const Scope &Entry,
                                     const Polynomial &First);

  /// Has the guard test that \p Test yields \p Expected in all of \p In.
  bool assumeCondition(llvm::Value *Test, bool Expected, const Scope &In);

  std::optional<Row> getRow(llvm::Value *Pointer, const Scope &In);

  /// Until endLookup(), \p Pointer is affine in the scope that this yields.
  std::optional<Lookup> beginLookup(llvm::Value *Pointer, const Scope &In);
  void endLookup() { Parts.clear(); }

  /// Records that \p Load, which runs in \p In, yields \p Value.
  void addContent(const llvm::Value *Load, const Scope &In, Polynomial Value) {
    Contents[Load] = {&In, std::move(Value)};
  }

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

  void refill();

  /// The depth of \p L among the loops of \p In, if it is one.
  std::optional<unsigned> findDim(const llvm::Loop *L, const Scope &In) const;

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

  // Opaque.cpp.
  Result convertOpaque(llvm::Value *V, const Scope &In);
  Result convertQuotient(const llvm::SCEV *Dividend, int64_t Divisor,
                         bool RoundsDown, const Scope &In);
  Result convertChoice(llvm::SelectInst &Choice, const Scope &In);
  Result convertStepping(llvm::PHINode &Phi, const Scope &In,
                         llvm::Value **Base);

  // Counts.cpp.
  Result divideEvenly(const Polynomial &Distance, int64_t Step,
                      const Scope &In);
  Result solvePointers(const llvm::Loop &L, llvm::ICmpInst &Test,
                       const Scope &Entry);
  Result getMargin(llvm::ICmpInst &Test, bool Expected, const Scope &In);
  Result solveExit(const llvm::Loop &L, const Scope &Entry,
                   const Polynomial &First);
  bool assumePart(llvm::Value *Test, bool Expected, const Scope &In);

  // Rows.cpp.
  std::optional<TableEntry> findEntry(llvm::Value *Pointer, const Scope &In,
                                      unsigned Depth);
  std::optional<Row> convertRow(llvm::Value *Pointer, const Scope &In);
  Result convertLength(llvm::Value *End, llvm::Value *Begin, const Scope &In);
  Result convertDistance(const llvm::SCEV &Sum, const Scope &In);

  // Lookups.cpp.
  bool addPart(const llvm::SCEV *S, Lookup &Into, const Scope &In);
  bool findParts(const llvm::SCEV *S, Lookup &Into, const Scope &In);

  struct LoopIndex {
    unsigned Id;
    Polynomial First;
    /// Once they are known: the loops around it, and how often it goes round.
    llvm::SmallVector<unsigned, 4> Outer = {};
    Result Steps = {};
  };
  llvm::ScalarEvolution &SE;
  llvm::DenseMap<const llvm::Loop *, LoopIndex> Loops;
  llvm::DenseMap<const llvm::Value *, MergeInputs> Merges;
  llvm::DenseMap<const llvm::Value *, std::pair<const Scope *, Polynomial>>
      Contents;
  /// The index that stands for each part of the current look-up.
  llvm::DenseMap<const llvm::SCEV *, unsigned> Parts;
  /// A loop that is not in the scope, but has not ended either.
  const llvm::Loop *Repeating = nullptr;
  /// Expressions share parts, so a walk over one needs its own bound.
  unsigned Budget = 0;
};

} // namespace weft

#endif // WEFT_LIB_LIFT_INDICES_H
