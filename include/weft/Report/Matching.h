//===- Matching.h - The same loop in two builds ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_REPORT_MATCHING_H
#define WEFT_REPORT_MATCHING_H

#include "weft/Report/Lock.h"
#include "llvm/ADT/SmallVector.h"

namespace weft {

struct Match {
  /// Null for a loop that was added.
  const LockedLoop *Old;
  /// None for a loop that was removed, and several for one that was split.
  llvm::SmallVector<const LockedLoop *, 1> New;

  /// Over all of New.
  Tally count(Quality Q) const;
};

/// One match for each loop of \p Old, and one for each loop that was added.
std::vector<Match> matchLoops(const Lock &Old, const Lock &New);

/// Whether some copy has lost the quality. If some lacked it before, a change
/// in the mere number of copies is no loss.
bool isWorse(Tally Before, Tally After);

} // namespace weft

#endif // WEFT_REPORT_MATCHING_H
