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

/// From the first byte to the one after the last.
struct Span {
  Formula Low, High;
};

/// The rows of a jagged array, which the guard goes through one by one.
struct RowScan {
  unsigned Array;
  Formula First, Last;
  /// What is accessed of each, counted from its pointer.
  Span Bytes;
  /// The addresses that no row may overlap, and the scans, this one or earlier
  /// ones, whose other rows it may not.
  std::vector<Span> Avoided = {};
  std::vector<unsigned> Apart = {};
  /// Whether it has the rows of the scan before it, and goes through them in
  /// the same loop.
  bool IsInStep = false;
};

struct Guard {
  struct Stage {
    /// How many of the nest's preloads come before it.
    unsigned Preloads;
    Formula Test;
  };
  /// All must be true, and no arithmetic in them may overflow. The cheap ones
  /// that turn small sizes away come first, each behind a branch of its own.
  std::vector<Stage> Stages;
  /// These follow, and give up after ScanSteps comparisons of rows.
  std::vector<RowScan> Scans;
  Formula ScanSteps;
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
