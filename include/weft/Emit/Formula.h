//===- Formula.h - Integer arithmetic to be emitted -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_EMIT_FORMULA_H
#define WEFT_EMIT_FORMULA_H

#include "weft/Model/Nest.h"

namespace weft {

/// An expression over signed 64-bit integers, with a bound on its value. It
/// holds no isl object, so emitting it cannot run out of budget.
struct Formula {
  enum KindType : uint8_t {
    // Leaves, which use Value: a number, or which one.
    Constant,
    Parameter,
    Iterator,
    Address,
    // Numbers. Divisors are positive constants.
    Add,
    Sub,
    Mul,
    FloorDiv,
    Rem,
    Min,
    Max,
    Select,
    // Truth values.
    Equal,
    AtMost,
    Below,
    And,
    Or
  };

  Formula(int64_t Number = 0);
  Formula(KindType Leaf, int64_t Value, double Magnitude)
      : Kind(Leaf), Value(Value), Magnitude(Magnitude) {}
  /// Folds what is trivial.
  static Formula make(KindType Kind, std::vector<Formula> Operands);
  /// \p P may use parameters only.
  static Formula from(const Nest &N, const Polynomial &P);
  /// \p Iterators bounds the magnitude of isl's c0, c1 and so on. Nothing after
  /// an isl error.
  static std::optional<Formula> from(const Nest &N, const isl::ast_expr &E,
                                     llvm::ArrayRef<double> Iterators = {});

  /// Whether this operation itself, or any within, may overflow while the
  /// parameters keep their limits.
  bool mayOverflow() const;
  bool mayOverflowAnywhere() const;

  KindType Kind;
  int64_t Value = 0;
  std::vector<Formula> Operands;
  double Magnitude = 0;
};

Formula operator+(Formula A, Formula B);
Formula operator-(Formula A, Formula B);
Formula operator*(Formula A, Formula B);
Formula atMost(Formula A, Formula B);

/// The depth of the loop whose iterator isl calls \p Name.
std::optional<unsigned> getIteratorDepth(llvm::StringRef Name);

} // namespace weft

#endif // WEFT_EMIT_FORMULA_H
