//===- LoopAst.h - The loops of a fast version ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_EMIT_LOOPAST_H
#define WEFT_EMIT_LOOPAST_H

#include "weft/Dependence/Checker.h"
#include "weft/Emit/Formula.h"

namespace weft {

/// The iterators from here on are not those of loops of the same AST.
constexpr unsigned FirstBlockIterator = 30;

/// No formula in it can overflow.
struct LoopAst {
  enum KindType : uint8_t { For, If, Run, Block };
  KindType Kind;
  /// For: the number of its iterator. Run: the statement. Block: its first
  /// statement.
  unsigned Id = 0;
  /// For: the first value, the last and the step. If: the condition. Run and
  /// Block: the value of each loop of the schedule around it.
  std::vector<Formula> Values;
  std::vector<LoopAst> Body, Else;
  /// For: the depth of its loop in the schedule. isl may make no loop of that,
  /// or two, one inside the other.
  unsigned Depth = 0;
};

/// Nothing if isl's budget runs out, the code would be too large, or its bounds
/// might overflow. \p Context is what is known of the parameters.
std::optional<std::vector<LoopAst>> makeLoopAst(const CheckedSchedule &Checked,
                                                const isl::set &Context);

/// The same for \p Nodes, inside \p Outer. The values of those loops are the
/// iterators from FirstBlockIterator on, bounded by \p Magnitudes.
std::optional<std::vector<LoopAst>>
makeLoopAst(const CheckedSchedule &Checked, const isl::set &Context,
            const Schedule &Nodes, LoopPathRef Outer,
            llvm::ArrayRef<double> Magnitudes);

} // namespace weft

#endif // WEFT_EMIT_LOOPAST_H
