//===- Polynomial.h - Integer polynomials ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_MODEL_POLYNOMIAL_H
#define WEFT_MODEL_POLYNOMIAL_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include <cstdint>
#include <map>
#include <optional>
#include <tuple>

namespace weft {

struct Variable {
  enum KindType : uint8_t {
    /// A value that is fixed while the nest runs.
    Parameter,
    /// The index of the enclosing loop at this depth, outermost first.
    Dim,
    /// A minimum, maximum or quotient of indices. Only Lift has these.
    Atom
  };
  KindType Kind;
  uint16_t Index;

  bool operator==(Variable O) const {
    return Kind == O.Kind && Index == O.Index;
  }
  bool operator<(Variable O) const {
    return std::tie(Kind, Index) < std::tie(O.Kind, O.Index);
  }
};

/// A product of variables, sorted.
using Monomial = llvm::SmallVector<Variable, 2>;

/// Coefficients wrap at 64 bits, so every operation is exact modulo 2^64.
class Polynomial {
public:
  struct Term {
    Monomial Factors;
    int64_t Coefficient;

    bool operator==(const Term &O) const {
      return Coefficient == O.Coefficient && Factors == O.Factors;
    }
    bool operator<(const Term &O) const {
      return std::tie(Factors, Coefficient) <
             std::tie(O.Factors, O.Coefficient);
    }
  };

  Polynomial(int64_t Constant = 0) : Polynomial(Monomial(), Constant) {}
  Polynomial(Variable V) : Polynomial(Monomial{V}, 1) {}
  Polynomial(const Monomial &Factors, int64_t Coefficient) {
    add(Factors, Coefficient);
  }
  static Polynomial parameter(unsigned Index) {
    return Variable{Variable::Parameter, static_cast<uint16_t>(Index)};
  }
  static Polynomial dim(unsigned Index) {
    return Variable{Variable::Dim, static_cast<uint16_t>(Index)};
  }

  /// The terms that are not zero, highest degree first.
  const llvm::SmallVectorImpl<Term> &terms() const { return Terms; }
  bool isZero() const { return Terms.empty(); }
  size_t getDegree() const { return isZero() ? 0 : Terms[0].Factors.size(); }
  bool isConstant() const { return getDegree() == 0; }
  bool isAffine() const { return getDegree() <= 1; }
  int64_t getConstant() const;
  /// The polynomial that multiplies the index at \p Depth.
  Polynomial getDimCoefficient(unsigned Depth) const;
  bool uses(Variable::KindType Kind) const;
  bool isInvariant() const {
    return !uses(Variable::Dim) && !uses(Variable::Atom);
  }
  /// Whether some term has a product of loop indices.
  bool multipliesDims() const;

  /// One bit for each loop index that occurs.
  unsigned getDimMask() const;
  /// The greatest common divisor of the coefficients; zero for zero.
  uint64_t getContent() const;

  /// For each product of parameters, the polynomial that it multiplies.
  std::map<Monomial, Polynomial> groupByParameters() const;

  /// Divides each coefficient by \p Divisor, which must divide the content.
  Polynomial divideExactly(int64_t Divisor) const;
  Polynomial substitute(llvm::function_ref<Polynomial(Variable)> Map) const;
  Polynomial substituteDim(unsigned Depth, const Polynomial &Value) const;
  Polynomial substituteDims(llvm::ArrayRef<Polynomial> Values) const;
  double evaluate(llvm::function_ref<double(Variable)> ValueOf) const;

  Polynomial &operator+=(const Polynomial &O);
  friend Polynomial operator+(Polynomial A, const Polynomial &B) {
    return A += B;
  }
  friend Polynomial operator-(Polynomial A, const Polynomial &B) {
    return A += B * -1;
  }
  Polynomial operator*(const Polynomial &O) const;
  bool operator==(const Polynomial &O) const { return Terms == O.Terms; }
  bool operator!=(const Polynomial &O) const { return Terms != O.Terms; }
  bool operator<(const Polynomial &O) const { return Terms < O.Terms; }

private:
  void add(const Monomial &Factors, uint64_t Coefficient);

  llvm::SmallVector<Term, 2> Terms;
};

/// The first \p Depth indices.
llvm::SmallVector<Polynomial, 4> getDims(unsigned Depth);

/// \p Product without \p Factors, if it contains them.
std::optional<Monomial> divide(const Monomial &Product,
                               const Monomial &Factors);

} // namespace weft

#endif // WEFT_MODEL_POLYNOMIAL_H
