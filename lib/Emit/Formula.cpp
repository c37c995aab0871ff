//===- Formula.cpp - Integer arithmetic to be emitted ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "weft/Emit/Formula.h"
#include "llvm/ADT/STLExtras.h"
#include <cmath>

using namespace llvm;
using namespace weft;

/// Half the range of the type, which more than covers the rounding of bounds.
constexpr double OverflowMagnitude = 0x1p62;
constexpr double FullMagnitude = 0x1p63;

Formula::Formula(int64_t Number)
    : Formula(Constant, Number, std::abs(double(Number))) {}

bool Formula::mayOverflow() const {
  return Kind >= Add && Kind <= Mul && Magnitude > OverflowMagnitude;
}

bool Formula::mayOverflowAnywhere() const {
  return mayOverflow() ||
         any_of(Operands, std::mem_fn(&Formula::mayOverflowAnywhere));
}

Formula Formula::make(KindType Kind, std::vector<Formula> Operands) {
  auto Is = [&](unsigned Position, int64_t Number) {
    return Operands[Position].Kind == Constant &&
           Operands[Position].Value == Number;
  };
  if (((Kind == Add || Kind == Sub) && Is(1, 0)) || (Kind == Mul && Is(1, 1)) ||
      (Kind == Mul && Is(0, 0)) || (Kind >= Min && Operands.size() == 1))
    return std::move(Operands[0]);
  if ((Kind == Add && Is(0, 0)) || (Kind == Mul && (Is(0, 1) || Is(1, 0))))
    return std::move(Operands[1]);

  double Magnitude = Kind == Mul;
  for (const Formula &Operand : Operands)
    Magnitude = Kind == Mul   ? Magnitude * Operand.Magnitude
                : Kind <= Sub ? Magnitude + Operand.Magnitude
                              : std::max(Magnitude, Operand.Magnitude);
  if (Kind == FloorDiv)
    Magnitude = Operands[0].Magnitude / Operands[1].Magnitude + 1;
  if (Kind == Rem)
    Magnitude = Operands[1].Magnitude;
  Formula Result(Kind, 0,
                 Kind >= Equal ? 1 : std::min(Magnitude, FullMagnitude));
  Result.Operands = std::move(Operands);
  return Result;
}

Formula weft::operator+(Formula A, Formula B) {
  return Formula::make(Formula::Add, {std::move(A), std::move(B)});
}

Formula weft::operator-(Formula A, Formula B) {
  return Formula::make(Formula::Sub, {std::move(A), std::move(B)});
}

Formula weft::operator*(Formula A, Formula B) {
  return Formula::make(Formula::Mul, {std::move(A), std::move(B)});
}

Formula weft::atMost(Formula A, Formula B) {
  return Formula::make(Formula::AtMost, {std::move(A), std::move(B)});
}

static Formula getParameter(const Nest &N, size_t Position) {
  return {Formula::Parameter, int64_t(Position),
          double(N.Parameters[Position].Limit)};
}

Formula Formula::from(const Nest &N, const Polynomial &P) {
  Formula Sum;
  for (const Polynomial::Term &T : P.terms()) {
    Formula Product = T.Coefficient;
    for (Variable V : T.Factors)
      Product = Product * getParameter(N, V.Index);
    Sum = Sum + Product;
  }
  return Sum;
}

std::optional<unsigned> weft::getIteratorDepth(StringRef Name) {
  unsigned Depth = 0;
  if (!Name.consume_front("c") || Name.getAsInteger(10, Depth))
    return std::nullopt;
  return Depth;
}

static std::optional<Formula> fromName(const Nest &N, StringRef Name,
                                       ArrayRef<double> Iterators) {
  for (auto [Position, P] : enumerate(N.Parameters))
    if (P.Name == Name)
      return getParameter(N, Position);
  std::optional<unsigned> Depth = getIteratorDepth(Name);
  if (!Depth || *Depth >= Iterators.size())
    return std::nullopt;
  return Formula(Formula::Iterator, *Depth, Iterators[*Depth]);
}

static std::optional<Formula> fromOperation(isl_ast_expr_op_type Type,
                                            std::vector<Formula> Operands) {
  auto Make = [&](Formula::KindType Kind) {
    return Formula::make(Kind, std::move(Operands));
  };
  switch (Type) {
  case isl_ast_expr_op_add:
    return Make(Formula::Add);
  case isl_ast_expr_op_minus:
    return 0 - Operands[0];
  case isl_ast_expr_op_sub:
    return Make(Formula::Sub);
  case isl_ast_expr_op_mul:
    return Make(Formula::Mul);
  // Exact, or of a dividend that is not negative: both round down.
  case isl_ast_expr_op_div:
  case isl_ast_expr_op_pdiv_q:
  case isl_ast_expr_op_fdiv_q:
  // Of a dividend that is not negative, or only compared with zero.
  case isl_ast_expr_op_pdiv_r:
  case isl_ast_expr_op_zdiv_r:
    if (Operands[1].Kind != Formula::Constant || Operands[1].Value <= 0)
      return std::nullopt;
    return Make(Type == isl_ast_expr_op_pdiv_r || Type == isl_ast_expr_op_zdiv_r
                    ? Formula::Rem
                    : Formula::FloorDiv);
  case isl_ast_expr_op_min:
    return Make(Formula::Min);
  case isl_ast_expr_op_max:
    return Make(Formula::Max);
  case isl_ast_expr_op_cond:
  case isl_ast_expr_op_select:
    return Make(Formula::Select);
  case isl_ast_expr_op_and:
  case isl_ast_expr_op_and_then:
    return Make(Formula::And);
  case isl_ast_expr_op_or:
  case isl_ast_expr_op_or_else:
    return Make(Formula::Or);
  case isl_ast_expr_op_eq:
    return Make(Formula::Equal);
  case isl_ast_expr_op_ge:
  case isl_ast_expr_op_gt:
    std::swap(Operands[0], Operands[1]);
    return Make(Type == isl_ast_expr_op_ge ? Formula::AtMost : Formula::Below);
  case isl_ast_expr_op_le:
    return Make(Formula::AtMost);
  case isl_ast_expr_op_lt:
    return Make(Formula::Below);
  default:
    return std::nullopt;
  }
}

std::optional<Formula> Formula::from(const Nest &N, const isl::ast_expr &E,
                                     ArrayRef<double> Iterators) {
  switch (isl_ast_expr_get_type(E.get())) {
  case isl_ast_expr_int:
    return toInteger(isl::manage(isl_ast_expr_int_get_val(E.get())));
  case isl_ast_expr_id: {
    isl::id Id = isl::manage(isl_ast_expr_id_get_id(E.get()));
    return fromName(N, isl_id_get_name(Id.get()), Iterators);
  }
  case isl_ast_expr_op: {
    std::vector<Formula> Operands;
    for (int At = 0; At < isl_ast_expr_op_get_n_arg(E.get()); ++At) {
      std::optional<Formula> Operand =
          from(N, isl::manage(isl_ast_expr_op_get_arg(E.get(), At)), Iterators);
      if (!Operand)
        return std::nullopt;
      Operands.push_back(std::move(*Operand));
    }
    return fromOperation(isl_ast_expr_op_get_type(E.get()),
                         std::move(Operands));
  }
  default:
    return std::nullopt;
  }
}
