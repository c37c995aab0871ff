//===- Strides.h - How a final loop walks memory --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_RECORDS_STRIDES_H
#define WEFT_PASSES_RECORDS_STRIDES_H

#include "weft/Support/Refusal.h"
#include <optional>

namespace llvm {
class Loop;
class ScalarEvolution;
} // namespace llvm

namespace weft {

struct Walk {
  /// The first access that is not contiguous.
  std::optional<Refusal> Scattered;
  /// How many different strides are not known until the program runs, and the
  /// first array that has one.
  unsigned RunTimeStrides = 0;
  std::string RunTimeArray;
};

/// Judges \p L, without the loops inside it. The answer is for reports only: it
/// assumes that no index wraps and that no store changes a bound or a pointer.
Walk judgeWalk(const llvm::Loop &L, llvm::ScalarEvolution &SE);

} // namespace weft

#endif // WEFT_PASSES_RECORDS_STRIDES_H
