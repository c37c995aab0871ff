//===- Guard.h - The test in front of a fast version ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_EMIT_GUARD_H
#define WEFT_EMIT_GUARD_H

#include "weft/Emit/Formula.h"
#include "weft/Model/Threshold.h"
#include "weft/Support/Refusal.h"

namespace weft {

struct Guard {
  /// All must be true, and no arithmetic in them may overflow. The cheap ones
  /// that turn small sizes away come first, each behind a branch of its own.
  std::vector<Formula> Stages;
  /// The pairs of arrays that are tested for overlap.
  std::vector<std::pair<unsigned, unsigned>> Separated;
  /// The parameter values that pass.
  isl::set Context;
};

/// Why there is no guard, and for which array.
struct NoGuard {
  Reason Why;
  unsigned Array = 0;
};

/// Tests everything that \p N assumes, and \p Worth. It only compares
/// addresses, so it copes with null pointers and empty loops.
std::variant<Guard, NoGuard> makeGuard(const Nest &N, const Threshold &Worth,
                                       unsigned AddressBits);

} // namespace weft

#endif // WEFT_EMIT_GUARD_H
