//===- Symbols.h - Parameters and what is assumed of them -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lift has to guess which way a run-time test will usually go. It asks a few
/// samples: values for the parameters at which every loop has work to do. A
/// wrong guess sends a run to the original loops; it cannot make it wrong.
///
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_LIFT_SYMBOLS_H
#define WEFT_LIB_LIFT_SYMBOLS_H

#include "Invariants.h"
#include "llvm/ADT/DenseMap.h"

namespace weft {

/// The iterations in which some piece of code runs.
struct Scope {
  llvm::SmallVector<unsigned, 4> Loops;
  /// { [one index for each loop] }
  isl::set Domain;
  /// A bound on the absolute value of each index, given the parameters' limits.
  llvm::SmallVector<double, 4> Magnitudes;
  /// Within one iteration, code runs in the order of these.
  unsigned Number = 0;

  unsigned getDepth() const { return Loops.size(); }
};

/// Identifies a jagged array.
struct RowSource {
  llvm::Value *Table;
  /// As in RowTable.
  int64_t Stride, Field;

  bool operator==(const RowSource &O) const {
    return Table == O.Table && Stride == O.Stride && Field == O.Field;
  }
};

/// A use of the length of the row \p Index.
struct RowLength {
  RowSource Of;
  Polynomial Index;
  /// Of the pointer to the row's end.
  llvm::LoadInst *Load;
  Scope In;
  unsigned Parameter = 0;
};

enum class Sample : uint8_t { Small, Large, Mixed, Estimate };

class Symbols {
public:
  Symbols(LiftedNest &Lifted, const Region &R, const LiftAnalyses &Analyses);

  /// \p V, or the one value that it has on the paths that are modelled.
  llvm::Value *strip(llvm::Value *V) const;
  void addAlias(llvm::Value *Phi, llvm::Value *Same) { Aliases[Phi] = Same; }

  /// Whether it can be computed in front of the region.
  bool isInvariant(llvm::Value *V) const;
  bool isInvariant(const llvm::SCEV *S) const;
  bool isCell(llvm::LoadInst &Load) const;
  bool isInRegion(const llvm::Value *V) const { return R.contains(V); }
  bool isInRegion(const llvm::Loop *L) const;

  /// The parameter that is the invariant \p S, sign-extended.
  Polynomial getParameter(const llvm::SCEV *S);
  /// The parameter that is the length in bytes of each row.
  Polynomial getRowLength(RowLength Use);
  /// A new parameter that is assumed to equal the length \p Position.
  std::optional<unsigned> addEqualLength(unsigned Position);
  llvm::ArrayRef<RowLength> getLengths() const { return Lengths; }
  const RowLength *findLength(const llvm::LoadInst &Load) const;

  /// Assumes that the parameter \p Position is \p Value, and has simplify()
  /// replace it.
  bool assumeEqual(unsigned Position, const Polynomial &Value);
  Polynomial simplify(const Polynomial &P) const;

  /// The iteration number of \p L, a loop around the region.
  const llvm::SCEV *getCounter(const llvm::Loop *L) const;
  /// Of affine values. These are parameters or atoms.
  Polynomial getQuotient(const Polynomial &Dividend, int64_t Divisor);
  Polynomial getExtremum(bool IsMax, const Polynomial &A, const Polynomial &B);
  /// \p P with each minimum and maximum replaced by the side that moves with
  /// the indices, if that leaves it affine.
  std::optional<Polynomial> getUnclamped(const Polynomial &P) const;

  /// The divisions of indices in \p P, each as often as it is used.
  unsigned countQuotients(const Polynomial &P) const;

  /// Whether \p P, or an atom in it, uses the index \p Dim.
  bool involvesDim(const Polynomial &P, unsigned Dim) const;

  /// \p P modulo 2^64, with a parameter for each product of parameters.
  Polynomial linearize(const Polynomial &P);
  /// Whether a parameter was refused for lack of room.
  bool isFull() const { return IsFull; }

  isl::pw_aff toPwAff(const Polynomial &Affine, unsigned Depth) const;
  /// Whether \p P is proved to be zero in all of \p In.
  bool isZero(const Polynomial &P, const Scope &In) const;
  double getMagnitude(const Polynomial &P, const Scope &In) const;

  /// Has the guard test \p Holds, a set of parameter values. False if that
  /// leaves no run, or makes the context too intricate.
  bool assume(const isl::set &Holds);
  /// Has the guard test that Low <= P <= High in all of \p In.
  bool assumeInRange(const Polynomial &P, int64_t Low, int64_t High,
                     const Scope &In);

  /// Whether every parameter that \p Set involves occurs in some trip count.
  bool involvesOnlySizes(const isl::set &Set) const;
  /// Notes that some loop runs longer the greater, or else the less, \p Count
  /// is.
  void noteSizes(const llvm::SCEV *Count, bool IsUpper = true);
  void noteStride(const Polynomial &Stride);
  std::vector<int64_t> getSample(Sample Kind) const;
  /// The truth of \p Holds if all samples agree on it.
  std::optional<bool> askSamples(const isl::set &Holds) const;
  void setEstimates();

  struct Checkpoint {
    size_t Parameters, Atoms, Ranges, Lengths, Equalities;
    isl::set Context;
  };
  Checkpoint save() const;
  void restore(const Checkpoint &Saved);

  /// The key of \p V or \p Ty in the binding.
  unsigned getOrigin(llvm::Value *V);
  unsigned getType(llvm::Type *Ty);

  Nest &N;
  Binding &Origins;
  const Region &R;
  const LiftAnalyses &Analyses;
  const Invariants Fixed;

private:
  /// How a value enters trip counts, as bits.
  enum Role : uint8_t {

    Upper = 1,
    Lower = 2,
    Both = 3,
    Stride = 4,
    Window = 8
  };
  struct Atom {
    enum KindType : uint8_t { Min, Max, Quotient } Kind;
    Polynomial A, B;
    unsigned Quotients = 0;
  };

  void noteSizes(const llvm::Loop &L);
  const llvm::SCEV *canonicalize(const llvm::SCEV *S) const;
  Polynomial addParameter(Parameter P, const llvm::SCEV *Origin);
  Polynomial getAtom(Atom New);

  bool isSize(unsigned Position) const;
  int64_t guess(unsigned Position, Sample Kind) const;

  llvm::DenseMap<const llvm::Value *, llvm::Value *> Aliases;

  llvm::DenseMap<const llvm::SCEV *, uint8_t> Roles;
  llvm::DenseMap<const llvm::Value *, unsigned> ValueKeys;
  std::vector<Atom> Atoms;
  std::vector<RowLength> Lengths;
  std::vector<std::pair<unsigned, Polynomial>> Equalities;
  bool IsFull = false;
};

} // namespace weft

#endif // WEFT_LIB_LIFT_SYMBOLS_H
