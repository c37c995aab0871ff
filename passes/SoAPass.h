//===- SoAPass.h - Struct splitting -----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_SOAPASS_H
#define WEFT_PASSES_SOAPASS_H

#include "Stage.h"

namespace weft {

/// Appends weft-soa, unless -weft-disable names it. It should follow inlining.
void addSoA(llvm::ModulePassManager &Passes);

/// Makes it known by name, and adds it to the default and full LTO pipelines.
void registerSoA(llvm::PassBuilder &Builder, const SharedStage &Now);

} // namespace weft

#endif // WEFT_PASSES_SOAPASS_H
