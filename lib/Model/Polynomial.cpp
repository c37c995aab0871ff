//===- Polynomial.cpp - Integer polynomials -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Model/Polynomial.h"
#include "llvm/ADT/STLExtras.h"
#include <numeric>

using namespace llvm;
using namespace weft;

void Polynomial::add(const Monomial &Factors, uint64_t Coefficient) {
  if (Coefficient == 0)
    return;
  auto *At = partition_point(Terms, [&](const Term &T) {
    return T.Factors.size() != Factors.size()
               ? T.Factors.size() > Factors.size()
               : T.Factors < Factors;
  });
  if (At == Terms.end() || At->Factors != Factors)
    At = Terms.insert(At, {Factors, 0});
  At->Coefficient = static_cast<int64_t>(At->Coefficient + Coefficient);
  if (At->Coefficient == 0)
    Terms.erase(At);
}

int64_t Polynomial::getConstant() const {
  return !isZero() && Terms.back().Factors.empty() ? Terms.back().Coefficient
                                                   : 0;
}

Polynomial Polynomial::getDimCoefficient(unsigned Depth) const {
  Monomial Index = dim(Depth).Terms[0].Factors;
  Polynomial Result;
  for (const Term &T : Terms)
    if (std::optional<Monomial> Rest = divide(T.Factors, Index))
      Result.add(*Rest, T.Coefficient);
  return Result;
}

bool Polynomial::uses(Variable::KindType Kind) const {
  return any_of(Terms, [&](const Term &T) {
    return any_of(T.Factors, [&](Variable V) { return V.Kind == Kind; });
  });
}

bool Polynomial::multipliesDims() const {
  return any_of(Terms, [](const Term &T) {
    return count_if(T.Factors,
                    [](Variable V) { return V.Kind == Variable::Dim; }) > 1;
  });
}

unsigned Polynomial::getDimMask() const {
  unsigned Mask = 0;
  for (const Term &T : Terms)
    for (Variable V : T.Factors)
      if (V.Kind == Variable::Dim)
        Mask |= 1U << V.Index;
  return Mask;
}

uint64_t Polynomial::getContent() const {
  uint64_t Content = 0;
  for (const Term &T : Terms) {
    uint64_t Bits = T.Coefficient;
    Content = std::gcd(Content, T.Coefficient < 0 ? -Bits : Bits);
  }
  return Content;
}

std::map<Monomial, Polynomial> Polynomial::groupByParameters() const {
  std::map<Monomial, Polynomial> Groups;
  for (const Term &T : Terms) {
    const auto *Split = partition_point(
        T.Factors, [](Variable V) { return V.Kind == Variable::Parameter; });
    Groups[Monomial(T.Factors.begin(), Split)].add(
        Monomial(Split, T.Factors.end()), T.Coefficient);
  }
  return Groups;
}

Polynomial Polynomial::divideExactly(int64_t Divisor) const {
  Polynomial Result = *this;
  for (Term &T : Result.Terms)
    T.Coefficient /= Divisor;
  return Result;
}

Polynomial
Polynomial::substitute(function_ref<Polynomial(Variable)> Map) const {
  Polynomial Result;
  for (const Term &T : Terms) {
    Polynomial Product = T.Coefficient;
    for (Variable V : T.Factors)
      Product = Product * Map(V);
    Result += Product;
  }
  return Result;
}

Polynomial Polynomial::substituteDim(unsigned Depth,
                                     const Polynomial &Value) const {
  return substitute([&](Variable V) {
    return V.Kind == Variable::Dim && V.Index == Depth ? Value : Polynomial(V);
  });
}

double Polynomial::evaluate(function_ref<double(Variable)> ValueOf) const {
  double Sum = 0;
  for (const Term &T : Terms) {
    double Product = T.Coefficient;
    for (Variable V : T.Factors)
      Product *= ValueOf(V);
    Sum += Product;
  }
  return Sum;
}

Polynomial &Polynomial::operator+=(const Polynomial &O) {
  for (const Term &T : O.Terms)
    add(T.Factors, T.Coefficient);
  return *this;
}

Polynomial Polynomial::operator*(const Polynomial &O) const {
  Polynomial Result;
  for (const Term &A : Terms)
    for (const Term &B : O.Terms) {
      Monomial Factors;
      std::merge(A.Factors.begin(), A.Factors.end(), B.Factors.begin(),
                 B.Factors.end(), std::back_inserter(Factors));
      Result.add(Factors, static_cast<uint64_t>(A.Coefficient) * B.Coefficient);
    }
  return Result;
}

std::optional<Monomial> weft::divide(const Monomial &Product,
                                     const Monomial &Factors) {
  Monomial Rest;
  std::set_difference(Product.begin(), Product.end(), Factors.begin(),
                      Factors.end(), std::back_inserter(Rest));
  if (Rest.size() + Factors.size() != Product.size())
    return std::nullopt;
  return Rest;
}

Polynomial Polynomial::substituteDims(ArrayRef<Polynomial> Values) const {
  return substitute([&](Variable V) {
    return V.Kind == Variable::Dim ? Values[V.Index] : Polynomial(V);
  });
}

SmallVector<Polynomial, 4> weft::getDims(unsigned Depth) {
  SmallVector<Polynomial, 4> Dims;
  for (unsigned Dim = 0; Dim < Depth; ++Dim)
    Dims.push_back(Polynomial::dim(Dim));
  return Dims;
}
