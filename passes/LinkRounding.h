//===- LinkRounding.h - What a link might round otherwise -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WEFT_PASSES_LINKROUNDING_H
#define WEFT_PASSES_LINKROUNDING_H

#include "Stage.h"
#include "weft/Support/Refusal.h"
#include <optional>

namespace weft {

/// Refuses \p F if a link may find constant the operands of something in it
/// that LLVM folds to other bits than the machine computes.
std::optional<Refusal> checkLinkRounding(llvm::Function &F,
                                         llvm::FunctionAnalysisManager &AM);

/// Until a link has inlined, puts DeferredMark on such functions while the
/// passes run that \p RegisterPasses adds.
void registerDeferral(llvm::PassBuilder &Builder, const SharedStage &Now,
                      llvm::function_ref<void()> RegisterPasses);

} // namespace weft

#endif // WEFT_PASSES_LINKROUNDING_H
