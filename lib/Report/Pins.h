//===- Pins.h - Comments that say what a loop must be ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_REPORT_PINS_H
#define WEFT_REPORT_PINS_H

#include "weft/Report/Build.h"
#include "weft/Support/SourceText.h"
#include "llvm/ADT/SmallVector.h"

namespace weft {

/// A comment such as "// weft: expect vectorized, contiguous".
struct Pin {
  unsigned Line;
  /// Empty if the comment cannot be understood.
  llvm::SmallVector<Quality, 2> Wanted;
};

std::vector<Pin> findPins(const SourceText &Source);

/// Whether the loop that starts on \p LoopLine, the first in the records that
/// is not before \p P, is the one that it means. It is not if another loop or
/// the end of a block lies between: the pinned loop was then not compiled.
bool isPinned(const Pin &P, unsigned LoopLine, const SourceText &Source);

} // namespace weft

#endif // WEFT_REPORT_PINS_H
