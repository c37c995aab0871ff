//===- Recurrences.h - Shorter chains between iterations ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_EMIT_RECURRENCES_H
#define WEFT_LIB_EMIT_RECURRENCES_H

namespace llvm {
class BranchInst;
} // namespace llvm

namespace weft {

/// In the loop of one block that \p Latch closes, takes the maximum or minimum
/// of all that does not wait for the last iteration first.
void shortenRecurrences(llvm::BranchInst &Latch);

} // namespace weft

#endif // WEFT_LIB_EMIT_RECURRENCES_H
