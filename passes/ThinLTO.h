//===- ThinLTO.h - Pipelines that end before Weft's turn --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_THINLTO_H
#define WEFT_PASSES_THINLTO_H

#include "Stage.h"

namespace weft {

/// Under ThinLTO, Weft's turn comes only in the link. This makes a link without
/// Weft warn, or under -weft-before-link runs the passes from \p AddWeft at the
/// end of the compilation.
void registerThinLTO(llvm::PassBuilder &Builder, const SharedStage &Now,
                     void (*AddWeft)(llvm::FunctionPassManager &));

} // namespace weft

#endif // WEFT_PASSES_THINLTO_H
