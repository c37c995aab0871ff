//===- DebugScopes.h - Breakpoints in each copy of a line -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// GDB sets a breakpoint at only one address of a line in each lexical block.
/// If two versions of a loop shared their block, it would stop in only one.
///
//===----------------------------------------------------------------------===//

#ifndef WEFT_SUPPORT_DEBUGSCOPES_H
#define WEFT_SUPPORT_DEBUGSCOPES_H

#include "llvm/ADT/ArrayRef.h"

namespace llvm {
class BasicBlock;
} // namespace llvm

namespace weft {

/// Moves the instructions of \p Blocks into new lexical blocks within their old
/// ones. Does nothing unless the function has full debug information.
void giveOwnScopes(llvm::ArrayRef<llvm::BasicBlock *> Blocks);

} // namespace weft

#endif // WEFT_SUPPORT_DEBUGSCOPES_H
