//===- Evaluator.h - Formulas on concrete values --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_TEST_UNIT_EMIT_EVALUATOR_H
#define WEFT_TEST_UNIT_EMIT_EVALUATOR_H

#include "weft/Emit/Formula.h"
#include "llvm/Support/MathExtras.h"

namespace weft::test {

/// Computes what emitted code would: arithmetic wraps, and an overflow is
/// noticed only where the formula expects that there may be one.
struct Evaluator {
  std::vector<int64_t> Parameters, Addresses, Iterators;
  bool HasOverflowed = false;

  int64_t evaluate(const Formula &F) {
    llvm::SmallVector<int64_t> V;
    for (const Formula &Operand : F.Operands)
      V.push_back(evaluate(Operand));
    switch (F.Kind) {
    case Formula::Constant:
      return F.Value;
    case Formula::Parameter:
      return Parameters.at(F.Value);
    case Formula::Iterator:
      return Iterators.at(F.Value);
    case Formula::Address:
      return Addresses.at(F.Value);
    case Formula::Add:
    case Formula::Sub:
    case Formula::Mul:
      return compute(F, V[0], V[1]);
    case Formula::FloorDiv:
      return llvm::divideFloorSigned(V[0], V[1]);
    case Formula::Rem:
      return V[0] % V[1];
    case Formula::Min:
      return *llvm::min_element(V);
    case Formula::Max:
      return *llvm::max_element(V);
    case Formula::Select:
      return V[0] ? V[1] : V[2];
    case Formula::Equal:
      return V[0] == V[1];
    case Formula::AtMost:
      return V[0] <= V[1];
    case Formula::Below:
      return V[0] < V[1];
    case Formula::And:
      return !llvm::is_contained(V, 0);
    case Formula::Or:
      return llvm::any_of(V, [](int64_t Value) { return Value != 0; });
    }
    llvm_unreachable("every kind is handled");
  }

private:
  int64_t compute(const Formula &F, int64_t A, int64_t B) {
    int64_t Result = 0;
    bool Wraps = F.Kind == Formula::Add   ? llvm::AddOverflow(A, B, Result)
                 : F.Kind == Formula::Sub ? llvm::SubOverflow(A, B, Result)
                                          : llvm::MulOverflow(A, B, Result);
    HasOverflowed |= Wraps && F.mayOverflow();
    return Result;
  }
};

} // namespace weft::test

#endif // WEFT_TEST_UNIT_EMIT_EVALUATOR_H
