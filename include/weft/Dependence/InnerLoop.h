//===- InnerLoop.h - Facts about an innermost loop ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_DEPENDENCE_INNERLOOP_H
#define WEFT_DEPENDENCE_INNERLOOP_H

#include "weft/Dependence/Checker.h"

namespace weft {

struct InnerLoopFacts {
  /// No two iterations touch the same memory or buffer cell, one writing it.
  /// Told so, the vectorizer forgets the dependences within an iteration too,
  /// and may reorder strided accesses as it groups them. So there are none.
  bool IsParallel = false;
  /// Numbers the elements that can stay in a register for one run of the loop:
  /// the loop does not move them, and no access written differently can reach
  /// them unless both only read. Keyed by statement and access.
  std::map<std::pair<unsigned, Access>, unsigned> Cells;

  /// An element that one iteration writes and the next reads. No access written
  /// differently can reach it in those two iterations.
  struct Relay {
    /// By statement: its accesses in the first of them, and in the second.
    llvm::SmallVector<std::pair<unsigned, Access>, 2> Earlier, Later;
  };
  std::vector<Relay> Relays;
};

/// \p Node is an innermost loop of \p Checked, inside \p Path.
InnerLoopFacts analyzeInnerLoop(const CheckedSchedule &Checked,
                                const ScheduleNode &Node, LoopPathRef Path);

/// \p Element of \p Statement with each index replaced by the position of its
/// loop in \p Path, so that accesses of different statements compare.
Access inScheduleTerms(const Access &Element, unsigned Statement,
                       LoopPathRef Path);

} // namespace weft

#endif // WEFT_DEPENDENCE_INNERLOOP_H
