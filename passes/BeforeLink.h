//===- BeforeLink.h - Preparing a module for the link ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_BEFORELINK_H
#define WEFT_PASSES_BEFORELINK_H

#include "Stage.h"

namespace weft {

/// Before a full LTO link, leaves the sweeps that weft-soa or weft-call-fuse
/// may want for the link to vectorize and unroll.
void addHoldBack(llvm::FunctionPassManager &Passes);

/// Ends that with the compilation.
void registerHoldBack(llvm::PassBuilder &Builder, const SharedStage &Now);

/// Has ThinLTO import the callees of what look like chains, even large ones.
void requestImports(llvm::Module &M);

/// In the link, drops the bodies that only that request brought in, so that the
/// inliner does not see them. Returns whether there were any.
bool dropRequestedImports(llvm::Module &M);

} // namespace weft

#endif // WEFT_PASSES_BEFORELINK_H
