//===- GuardBuilder.h - Collects the tests of a guard -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_EMIT_GUARDBUILDER_H
#define WEFT_LIB_EMIT_GUARDBUILDER_H

#include "weft/Emit/Guard.h"

namespace weft {

/// Those of the statements, and those that are only watched.
std::vector<WatchedAccess> getMemoryAccesses(const Nest &N);

/// { [row] }, for each jagged array.
std::map<unsigned, isl::set> getRows(const Nest &N);

/// Functions of the parameters, the least or greatest of which is wanted.
struct Extremes {
  llvm::SmallVector<isl::pw_aff, 2> Lows, Highs;
};

class GuardBuilder {
public:
  GuardBuilder(const Nest &N, const isl::set &Context)
      : N(N), Context(Context),
        Build(isl::manage(isl_ast_build_from_context(Context.copy()))) {}

  Formula toFormula(const isl::pw_aff &Function);
  Formula toTest(const isl::set &Holds, const isl::set &Given);
  void testLimits();
  void testRange(const RangeAssumption &Range);
  std::optional<NoGuard> testArrays(Guard &Result, unsigned AddressBits);

  /// Moves into one stage the tests that need at most \p Preloads.
  void addStage(Guard &Result, unsigned Preloads);
  unsigned getWave(const Formula &F) const;
  bool canPreload(const Preload &Read, unsigned Position) const;

  std::vector<Formula> Tests;
  bool HasFailed = false;

private:
  Formula convert(isl_ast_expr *E);
  void insert(llvm::SmallVectorImpl<isl::pw_aff> &List, const isl::pw_aff &New,
              bool IsHigh) const;
  void widen(Extremes &E, const isl::set &Domain, unsigned Depth,
             const Polynomial &Value, int64_t Past = 0);
  Span toSpan(const Extremes &E);
  bool leavesRow(const Array &A, const Extremes &Columns) const;
  Span testShape(const Array &A, llvm::ArrayRef<Extremes> Subscripts,
                 bool IsWritten);
  static Formula getAddress(unsigned Id, unsigned AddressBits);
  void testApart(const Span &A, const Span &B);
  std::optional<NoGuard> addScans(Guard &Result, std::vector<RowScan> Scans,
                                  const std::map<unsigned, Span> &Addresses,
                                  unsigned AddressBits);
  bool needsTest(unsigned A, unsigned B) const {
    return (Written.count(A) || Written.count(B)) &&
           !N.KnownDisjoint.count(std::minmax(A, B));
  }

  const Nest &N;
  isl::set Context;
  isl::ast_build Build;
  struct Solved {
    isl::set Domain;
    Polynomial Value;
    isl::pw_aff Low, High;
  };
  std::vector<Solved> Known;
  std::set<unsigned> Written;
  /// The preloads that the tests of each array, and of each range, need.
  std::map<unsigned, unsigned> ArrayWaves;
  std::vector<unsigned> RangeWaves;
  /// By the parameter that is the length of its rows, those that it takes to
  /// tell that no store hits a table.
  std::map<unsigned, unsigned> TableWaves;
};

} // namespace weft

#endif // WEFT_LIB_EMIT_GUARDBUILDER_H
