//===- Machine.h - What the planner knows of the target -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PLAN_MACHINE_H
#define WEFT_PLAN_MACHINE_H

#include "weft/Support/Options.h"
#include <array>

namespace weft {

/// A cache, or a table of page translations.
struct MemoryLevel {
  double LineBytes;
  /// The lines that a loop can count on keeping.
  double Lines;
  /// Cycles for a missing line that a prefetcher sees coming, and for one that
  /// it does not, after overlap with other misses.
  double StreamCycles;
  double ScatterCycles;
  /// Cycles to start a new run of consecutive lines.
  double RunCycles;
};

struct Machine {
  /// \p VectorBits is zero for a target without vectors.
  Machine(unsigned VectorBits, const NestOptions &Options);

  unsigned VectorBytes;
  std::array<MemoryLevel, 5> Levels;
};

} // namespace weft

#endif // WEFT_PLAN_MACHINE_H
