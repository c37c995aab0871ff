//===- HoldBack.h - Loops that are left for the link ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_HOLDBACK_H
#define WEFT_PASSES_HOLDBACK_H

#include "Stage.h"

namespace weft {

/// Before a full LTO link, leaves the sweeps that weft-soa or weft-call-fuse
/// may want for the link to vectorize and unroll.
void addHoldBack(llvm::FunctionPassManager &Passes);

/// Ends that with the compilation.
void registerHoldBack(llvm::PassBuilder &Builder, const SharedStage &Now);

} // namespace weft

#endif // WEFT_PASSES_HOLDBACK_H
