//===- Deferral.h - Changes that must wait for the link -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_DEFERRAL_H
#define WEFT_PASSES_DEFERRAL_H

#include "Stage.h"

namespace weft {

/// While the passes run that \p RegisterPasses adds, and until a link has
/// inlined, puts DeferredMark on the functions in which a change could decide
/// how the link rounds.
void registerDeferral(llvm::PassBuilder &Builder, const SharedStage &Now,
                      llvm::function_ref<void()> RegisterPasses);

} // namespace weft

#endif // WEFT_PASSES_DEFERRAL_H
