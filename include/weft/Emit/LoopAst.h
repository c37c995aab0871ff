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

/// No formula in it can overflow.
struct LoopAst {
  enum KindType : uint8_t { For, If, Run };
  KindType Kind;
  /// For: the number of its iterator. Run: the statement.
  unsigned Id = 0;
  /// For: the first value, the last and the step. If: the condition. Run: the
  /// statement's indices, then for each of them the number of its tile.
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

} // namespace weft

#endif // WEFT_EMIT_LOOPAST_H
