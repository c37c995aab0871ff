//===- Nest.h - The model of a loop nest ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A nest is a list of statements in source order. Each runs once for every
/// point of its domain and stores one value. The model holds no IR: `Origin`
/// and `Type` numbers are keys into a Binding, which only Lift and Emit read.
///
//===----------------------------------------------------------------------===//

#ifndef WEFT_MODEL_NEST_H
#define WEFT_MODEL_NEST_H

#include "weft/Model/Isl.h"
#include "weft/Model/Polynomial.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <map>
#include <set>
#include <string>
#include <vector>

namespace weft {

enum class Operation : uint8_t {
  None,
#define WEFT_OPERATION(Name, ...) Name,
#include "weft/Model/Operations.def"
#include <algorithm>
};

struct OperationInfo {
  llvm::StringRef Text;
  double Cycles;
  unsigned Latency;
  bool IsVectorizable;
  Operation Combiner;
};

const OperationInfo &getInfo(Operation Op);

/// Sums of a few values below this cannot overflow 64 bits.
constexpr double SafeMagnitude = 0x1p60;

/// A signed 64-bit value that is fixed while the nest runs.
struct Parameter {
  std::string Name;
  /// The guard tests that the magnitude is at most this, which is what keeps
  /// the arithmetic of bounds from overflowing.
  int64_t Limit = 0;
  /// A guess at the value, for costs only.
  int64_t Estimate = 0;
  /// If set, the value is Definition / Divisor, rounded down. The definition
  /// uses earlier parameters only.
  std::optional<Polynomial> Definition;
  int64_t Divisor = 1;
  /// How many of the nest's preloads the guard must make before it knows this.
  unsigned Wave = 0;
};

/// The table of a jagged array, whose first subscript picks a pointer from it.
struct RowTable {
  /// Bytes from one entry to the next, and from an entry to its pointer.
  int64_t Stride;
  int64_t Field = 0;
  /// If set, the pointer behind that one is assumed to lie this parameter's
  /// bytes further on in every row.
  std::optional<unsigned> Length = {};
  /// Whether the context keeps all rows within the table, as the source
  /// measures it.
  bool IsWhole = false;
  /// Whether the source reads every row's length, whatever the lengths of the
  /// tables that it comes to later.
  bool IsReadThrough = false;
  /// Whether a store to a row might change a size, or a table with lengths.
  bool MayHitSizes = false;
};

struct Array {
  enum KindType : uint8_t {
    /// The program's memory. Different arrays are assumed not to overlap.
    Memory,
    /// A scalar of the program, with one element for each iteration of the
    /// first Rank loops around it. Its subscripts are those loops' indices.
    Scalar,
    /// A scalar of rank zero that is read after the nest.
    Result,
    /// Stands for errno, to order the calls that set it. It has no storage.
    Errno
  };
  std::string Name;
  KindType Kind = Memory;
  unsigned Rank = 0;
  /// Bytes per step of the last subscript, or the size of a scalar.
  unsigned Unit = 1;
  /// Memory only: bytes per step of each subscript. Different subscripts are
  /// assumed to name different bytes if the nest writes the array.
  llvm::SmallVector<Polynomial, 3> Strides;
  /// If set, the first stride is only a guess for costs.
  std::optional<RowTable> Rows = {};
  /// A size or pointer that is assumed not to change; only the guard reads it.
  bool IsCell = false;
  /// Only the guard can tell that stores to it leave sizes and pointers alone.
  bool MayHitCells = false;
  /// Nothing reads it but the statements of this run of the nest.
  bool IsTemporary = false;
  /// A temporary that no statement uses any more.
  bool IsRemoved = false;
  /// As for Parameter, of its address.
  unsigned Wave = 0;
};

struct Access {
  unsigned Array = 0;
  /// Affine in the parameters and the statement's indices.
  llvm::SmallVector<Polynomial, 2> Subscripts;
  unsigned Bytes = 0;
  unsigned Type = 0;
  /// Whether that type is an integer of whole bytes, a float or a double.
  bool IsNumber = true;

  unsigned getDimMask() const;
  Access substituteDim(unsigned Dim, const Polynomial &Value) const;
  auto key() const { return std::tie(Array, Subscripts, Bytes, Type); }
  bool operator==(const Access &O) const { return key() == O.key(); }
  bool operator<(const Access &O) const { return key() < O.key(); }
};

/// Each subscript of \p A less that of \p B, whose indices follow the \p DepthA
/// indices of A.
llvm::SmallVector<Polynomial, 2> getGaps(const Access &A, unsigned DepthA,
                                         const Access &B);

using ExprId = unsigned;

/// A node of a statement's value, evaluated when the statement runs.
struct Expr {
  enum KindType : uint8_t { Invariant, Index, Read, Apply };
  KindType Kind = Invariant;
  /// Invariant and Apply: the value or instruction. Index: its type.
  unsigned Origin = 0;
  /// Index: the value, modulo the size of its type.
  Polynomial Value;
  /// Read: the element.
  Access From;
  /// Apply: what it computes, and from what. Operands have smaller numbers.
  Operation Op = Operation::None;
  llvm::SmallVector<ExprId, 3> Operands;
  /// One bit for each loop index on which the node depends. Nest::add sets it.
  unsigned DimMask = 0;
  /// For a choice, the nodes that either side is sure to evaluate, which are
  /// evaluated before it. Nest::add sets them.
  std::vector<ExprId> Shared;
  /// Apply: the size and kind of its value, as in Access; whether it has a form
  /// on vectors; whether it may run where the source does not run it.
  unsigned Bytes = 0;
  bool IsNumber = false;
  bool CanWiden = true;
  bool CanSpeculate = true;
  /// Apply: a call that is no plain arithmetic. It may depend on the thread
  /// that makes it, or recurse.
  bool NeedsOwnThread = false;

  /// Apply: whether it evaluates only one of its last two operands.
  bool isChoice() const {
    return Op >= Operation::Choose && Op <= Operation::RareElse;
  }

  auto key() const { return std::tie(Kind, Origin, Value, From, Op, Operands); }
  bool operator<(const Expr &O) const { return key() < O.key(); }
};

/// A test on data. Tests on indices are part of the domain.
struct Condition {
  ExprId Value;
  bool Expected;
};

struct Statement {
  /// The source loops around the statement, outermost first.
  llvm::SmallVector<unsigned, 4> Loops;
  /// { [one index for each loop] }. Unless it was moved, the source runs it in
  /// ascending order.
  isl::set Domain;
  /// Tested in order; nothing later is evaluated once one fails.
  llvm::SmallVector<Condition, 1> Conditions;
  Access Target;
  ExprId Value = 0;
  /// The Errno array, if the value is a call that is ordered by it.
  std::optional<unsigned> Errno;
  unsigned Origin = 0;

  /// Once a step has given it other indices: its loops in the source, and their
  /// indices in terms of the new ones.
  struct Position {
    llvm::SmallVector<unsigned, 4> Loops;
    llvm::SmallVector<Polynomial, 4> Indices;
  };
  std::optional<Position> Moved = {};

  unsigned getDepth() const { return Loops.size(); }
  Position getSource() const {
    return Moved ? *Moved : Position{Loops, getDims(getDepth())};
  }
};

struct AccessUse {
  Access Element;
  bool IsWrite;
};

/// Assumes that Low <= Value <= High on all of Domain, for a value that is too
/// far from affine to say so in isl.
struct RangeAssumption {
  Polynomial Value;
  isl::set Domain;
  unsigned Depth;
  int64_t Low;
  int64_t High;
  /// Grows with the position in the source of the code that needs it.
  unsigned Place = 0;
};

/// An access that no statement has, but that the guard covers all the same: a
/// cell, all that a look-up may read, or one of a statement that a step
/// removed.
struct WatchedAccess {
  AccessUse Use;
  isl::set Domain;
  unsigned Depth;
};

/// A value that the guard reads from memory.
struct Preload {
  /// The cell's array, if a store might overwrite it.
  std::optional<unsigned> Array;
  /// The parameter, if it is the length of a row.
  std::optional<unsigned> Parameter = {};
  /// Unless it is always valid: the parameters for which the source reads it.
  std::optional<isl::set> Runs = {};
  /// What the source may have done by then: the arrays with MayHitCells that it
  /// has stored to, and the range assumptions that it has relied on.
  std::set<unsigned> StoredBefore = {};
  llvm::SmallVector<unsigned> Ranges = {};
};

/// Where a look-up with clamped subscripts is a plain access.
struct Interior {
  Access Element;
  /// { [the indices of the loops around the look-up] }
  isl::set Where;
};

class Nest {
public:
  explicit Nest(IslContext &Isl);

  IslContext &getIsl() const { return *Isl; }

  /// The number of \p E. Equal nodes share one.
  ExprId add(Expr E);
  ExprId addRead(const Access &From);
  const Expr &operator[](ExprId Id) const { return Exprs[Id]; }

  /// Applies \p Change to each node of the value and conditions of \p S.
  void rewrite(Statement &S, llvm::function_ref<void(Expr &)> Change);

  /// Puts \p Indices, affine in \p Depth new ones, in place of those of \p S.
  /// Scalars keep their subscripts, so all their users must change alike.
  void substitute(Statement &S, llvm::ArrayRef<Polynomial> Indices,
                  unsigned Depth);
  void substitute(Statement &S, unsigned Dim, const Polynomial &Index);

  /// Makes the guard cover the accesses of \p S even if it is removed.
  void watch(const Statement &S);

  /// The greatest wave of the parameters in \p P.
  unsigned getWave(const Polynomial &P) const;

  /// The nodes of the value and conditions of \p S, operands first.
  std::vector<ExprId> getExprs(const Statement &S) const;
  std::vector<ExprId> getExprs(ExprId Root) const;
  /// Those of them that are evaluated unless a rare side of a choice is taken.
  std::vector<ExprId> getUsualExprs(const Statement &S) const;
  std::vector<ExprId> getUsualExprs(ExprId Root) const;

  /// Those that each instance of \p S evaluates, whatever the data.
  std::vector<ExprId> getSureExprs(const Statement &S) const;

  /// Whether the code of \p Some has over \p Most nodes. Each side of a choice
  /// has its own copy of what is not shared.
  bool isLargerThan(llvm::ArrayRef<Statement> Some, size_t Most) const;

  /// The distinct reads of \p S, then its writes.
  std::vector<AccessUse> getAccesses(const Statement &S) const;
  bool isMemory(const Access &Element) const {
    return Arrays[Element.Array].Kind == Array::Memory;
  }

  /// The bytes from the start of its array, or of its row, to \p Element.
  Polynomial getOffset(const Access &Element) const;
  /// The bytes by which the index \p Dim moves \p Element. From one row of a
  /// jagged array to the next, that is a guess.
  Polynomial getStride(const Access &Element, unsigned Dim) const;
  /// Whether it is such a guess.
  bool changesRow(const Access &Element, unsigned Dim) const {
    return Arrays[Element.Array].Rows &&
           Element.Subscripts[0].getDimMask() >> Dim & 1;
  }

  /// The element of the scalar \p Array for the current iteration.
  Access getScalarAccess(unsigned Array, unsigned Type) const;

  /// If \p S only accumulates into its target by an operation whose order does
  /// not matter, the nodes from its value down to the read of the target.
  llvm::SmallVector<ExprId, 2> getReductionPath(const Statement &S) const;

  isl::space getSpace(unsigned Depth) const;
  isl::set getUniverse(unsigned Depth) const;
  /// \p Affine as a function on { [Depth indices] }.
  isl::aff toAff(const Polynomial &Affine, unsigned Depth) const;
  /// { [Depth indices] -> [the values of \p Affine] }
  isl::map toMap(llvm::ArrayRef<Polynomial> Affine, unsigned Depth) const;

  /// { [indices of A] -> [indices of B] : the accesses share a byte }, for two
  /// accesses to one array from the given domains, under the context.
  isl::map getConflicts(const Access &A, const isl::set &DomainA,
                        const Access &B, const isl::set &DomainB) const;
  /// \p Set, where the parameters keep their limits.
  isl::set withinLimits(isl::set Set) const;

  llvm::SmallVector<int64_t> getEstimates() const;

  /// \p Set with each parameter fixed at its value.
  isl::set fixAllParameters(const isl::set &Set,
                            llvm::ArrayRef<int64_t> Values) const;
  /// Likewise, except for those parameters that would leave it empty.
  isl::set fixParameters(const isl::set &Set,
                         llvm::ArrayRef<int64_t> Values) const;

  std::vector<Parameter> Parameters;
  std::vector<Array> Arrays;
  std::vector<std::string> LoopNames;
  std::vector<Statement> Statements;

  /// The model is true only of runs that meet the assumptions below and those
  /// stated for Parameter and Array. The guard tests them all.
  isl::set Context;
  std::vector<RangeAssumption> Ranges;
  std::vector<WatchedAccess> Watched;
  std::vector<Preload> Preloads;

  /// By the origin of the look-up.
  std::map<unsigned, Interior> Interiors;
  /// Pairs of arrays, lower number first, that are known never to overlap.
  std::set<std::pair<unsigned, unsigned>> KnownDisjoint;

private:
  IslContext *Isl;
  std::vector<Expr> Exprs;
  std::map<Expr, ExprId> ExprIds;
};

/// The number of outer loops that two lists of loops share.
template <typename ListA, typename ListB>
unsigned getCommonDepth(const ListA &A, const ListB &B) {
  return std::mismatch(A.begin(), A.end(), B.begin(), B.end()).first -
         A.begin();
}

} // namespace weft

#endif // WEFT_MODEL_NEST_H
