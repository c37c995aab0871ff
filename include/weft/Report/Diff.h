//===- Diff.h - What changed between two builds ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_REPORT_DIFF_H
#define WEFT_REPORT_DIFF_H

#include "weft/Report/Lock.h"

namespace weft {

/// Prints the loops that were added or removed, that fare otherwise, or to
/// which Weft does something else, and returns whether there are any.
bool printDiff(const Lock &Old, const Lock &New, llvm::raw_ostream &OS);

} // namespace weft

#endif // WEFT_REPORT_DIFF_H
