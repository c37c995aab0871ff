//===- EqualRecurrences.h - Phis that are equal by induction --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_LIB_SCALAR_CSE_EQUALRECURRENCES_H
#define WEFT_LIB_SCALAR_CSE_EQUALRECURRENCES_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class BasicBlock;
class PHINode;
} // namespace llvm

namespace weft::cse {

/// Redirects the uses of each phi of \p Block that always equals an earlier
/// one, after calling \p OnMerge with it. Returns whether there was any. What
/// computed its inputs is left for value numbering to merge.
bool mergeEqualRecurrences(llvm::BasicBlock &Block,
                           llvm::function_ref<void(llvm::PHINode &)> OnMerge);

} // namespace weft::cse

#endif // WEFT_LIB_SCALAR_CSE_EQUALRECURRENCES_H
