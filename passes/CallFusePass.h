//===- CallFusePass.h - Fusion through calls ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_CALLFUSEPASS_H
#define WEFT_PASSES_CALLFUSEPASS_H

#include "Stage.h"

namespace weft {

/// Appends weft-call-fuse, unless -weft-disable names it or fusion. It expects
/// that inlining is over, and that local variables are in registers.
void addCallFuse(llvm::ModulePassManager &Passes);

void registerCallFuse(llvm::PassBuilder &Builder, const SharedStage &Now);

} // namespace weft

#endif // WEFT_PASSES_CALLFUSEPASS_H
