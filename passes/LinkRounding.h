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

/// Why \p F has DeferredMark, if it does.
std::optional<Refusal> explainDeferral(llvm::Function &F,
                                       llvm::FunctionAnalysisManager &AM);

/// While the passes run that \p RegisterPasses adds, and until a link has
/// inlined, puts DeferredMark on the functions in which a change could decide
/// how the link rounds.
void registerDeferral(llvm::PassBuilder &Builder, const SharedStage &Now,
                      llvm::function_ref<void()> RegisterPasses);

} // namespace weft

#endif // WEFT_PASSES_LINKROUNDING_H
